import type { AnyNode, Pattern } from "acorn";

import { parseCode } from "./syntax.js";

/** What `import()` becomes, since code that is no module has nothing to resolve against. */
const IMPORT_FUNCTION = "$kernelImport";

const HOISTED_PREFIX = "$hoisted_";

/** The nodes that a `var` inside doesn't get out of. */
const VAR_SCOPES: ReadonlySet<string> = new Set([
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunctionExpression",
  "StaticBlock",
]);

interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface Rewritten {
  /** An async function whose `this` is the bindings. Every line of the code keeps its number. */
  source: string;
  /** What the code declares. The bindings must have these before it runs. */
  names: string[];
}

/** Inside `with`, a `var` assigns to the object if that has the name. So every top-level declaration becomes one. */
export function rewrite(code: string): Rewritten {
  const program = parseCode(code, "script");
  const names: string[] = [];
  const edits: Edit[] = [];
  const hoisted: string[] = [];
  const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
  const last = program.body.findLast(({ type }) => type !== "EmptyStatement");

  for (const statement of program.body) {
    const { start, end } = statement;
    if (statement.type === "VariableDeclaration" && ["let", "const"].includes(statement.kind)) {
      edits.push({ start, end: start + statement.kind.length, text: "var" });
      for (const declarator of statement.declarations) {
        names.push(...namesIn(declarator.id));
        if (!declarator.init) {
          insert(declarator.end, " = void 0");
        }
      }
      // The next line must not become part of a value that was added.
      insert(end, ";");
    } else if (statement.type === "ClassDeclaration") {
      names.push(statement.id.name);
      insert(start, `var ${statement.id.name} = `);
      insert(end, ";");
    } else if (statement.type === "FunctionDeclaration") {
      // Under its own name it would hide the binding, and its callers would never see a later version.
      const { name } = statement.id;
      names.push(name);
      insert(statement.id.start, HOISTED_PREFIX);
      hoisted.push(
        `${name} = ({}).constructor.defineProperty(${HOISTED_PREFIX}${name}, "name", { value: "${name}" });`,
      );
    } else if (statement === last && statement.type === "ExpressionStatement") {
      insert(start, "return (");
      insert(code[end - 1] === ";" ? end - 1 : end, ")");
    }
  }

  walk(program, true, (node, isTopLevel) => {
    if (node.type === "ImportExpression") {
      edits.push({ start: node.start, end: node.start + "import".length, text: IMPORT_FUNCTION });
    } else if (isTopLevel && node.type === "VariableDeclaration" && node.kind === "var") {
      names.push(...node.declarations.flatMap(({ id }) => namesIn(id)));
    }
  });

  const body = hoisted.join("") + applyEdits(code, edits);
  return { source: `(async function (${IMPORT_FUNCTION}) { with (this) { ${body}\n} })`, names };
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesIn(part.type === "Property" ? part.value : part));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function walk(node: AnyNode, isTopLevel: boolean, visit: (node: AnyNode, isTopLevel: boolean) => void): void {
  visit(node, isTopLevel);
  for (const child of Object.values(node).flat() as (Partial<AnyNode> | null | undefined)[]) {
    if (typeof child?.type === "string") {
      walk(child as AnyNode, isTopLevel && !VAR_SCOPES.has(node.type), visit);
    }
  }
}

/** Edits at one place apply in the order in which they were made. */
function applyEdits(code: string, edits: Edit[]): string {
  let result = "";
  let position = 0;
  for (const { start, end, text } of edits.toSorted((first, second) => first.start - second.start)) {
    result += code.slice(position, start) + text;
    position = end;
  }
  return result + code.slice(position);
}
