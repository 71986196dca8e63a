import { parse, type Program } from "acorn";

/** A syntax error gives its line and column, which Node's own doesn't. */
export function parseCode(code: string, sourceType: "script" | "module"): Program {
  const isScript = sourceType === "script";
  try {
    return parse(code, {
      ecmaVersion: "latest",
      sourceType,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: isScript,
      allowHashBang: !isScript,
    });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number; column: number } };
    if (!loc) {
      throw error;
    }
    const problem = message.startsWith("'import' and 'export' may appear only with")
      ? 'Only a flow can have import and export statements. Use await import("…")'
      : message.replace(/ \(\d+:\d+\)$/, "");
    throw new SyntaxError(`${problem} (line ${loc.line}, column ${loc.column + 1})`);
  }
}
