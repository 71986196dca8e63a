import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const HERE = fileURLToPath(new URL(".", import.meta.url));

function sourcesIn(folder, extension) {
  const names = readdirSync(join(HERE, folder)).filter((name) => name.endsWith(extension));
  return names.map((name) => join(HERE, folder, name));
}

function run(command, ...args) {
  execFileSync(command, args, { stdio: "inherit" });
}

function buildAppKitForm(folder) {
  const bundle = join(folder, "ContractForm.app");
  mkdirSync(join(bundle, "Contents/MacOS"), { recursive: true });
  copyFileSync(join(HERE, "appkit/Info.plist"), join(bundle, "Contents/Info.plist"));
  const options = ["-fobjc-arc", "-Wall", "-mmacosx-version-min=13.0", "-framework", "Cocoa"];
  run("clang", ...options, "-o", join(bundle, "Contents/MacOS/ContractForm"), ...sourcesIn("appkit", ".m"));
  // The linker's signature covers only the executable, and the service behind the file panels checks its client.
  run("codesign", "--force", "--sign", "-", bundle);
  return bundle;
}

function buildWpfForm(folder) {
  const framework = join(process.env.SystemRoot, "Microsoft.NET", "Framework64", "v4.0.30319");
  const wpf = [
    "PresentationCore",
    "PresentationFramework",
    "UIAutomationProvider",
    "UIAutomationTypes",
    "WindowsBase",
  ];
  const libraries = [
    join(framework, "System.Xaml.dll"),
    ...wpf.map((name) => join(framework, "WPF", `${name}.dll`)),
  ];
  const program = join(folder, "ContractForm.exe");
  const options = [
    "/nologo",
    "/target:winexe",
    `/out:${program}`,
    ...libraries.map((file) => `/reference:${file}`),
  ];
  run(join(framework, "csc.exe"), ...options, ...sourcesIn("dotnet", ".cs"), ...sourcesIn("wpf", ".cs"));
  return program;
}

/** Builds this system's contract form in `folder`, and gives the path to launch. */
export function buildForm(folder) {
  return process.platform === "darwin" ? buildAppKitForm(folder) : buildWpfForm(folder);
}
