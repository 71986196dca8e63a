import { expect, test } from "vitest";

import {
  isApprovalTitle,
  isSystemSettings,
  protectedAppRule,
} from "../../../../src/core/guard/rules/protected-apps.js";

const ruleOf = (app, added = []) => protectedAppRule({ name: "Notes", ...app }, added)?.id;

// prettier-ignore
const PROTECTED = {
  "protected.passwordManager": [
    "com.1password.1password", "com.agilebits.onepassword7", "com.apple.Passwords", "com.bitwarden.desktop",
    "org.keepassxc.keepassxc", "1password.exe", "keepassxc.exe", "proton pass.exe", "lastpass.exe",
    "DC5C6510.2032887045529_2v019pwa6amcg", "8bitSolutionsLLC.bitwardendesktop_h4e712dmw3xyy",
  ],
  "protected.keychain": ["com.apple.keychainaccess", "credwiz.exe"],
  "protected.securityPrompt": [
    "com.apple.SecurityAgent", "com.apple.LocalAuthentication.UIAgent", "com.apple.loginwindow", "consent.exe",
    "credentialuibroker.exe", "Microsoft.SecHealthUI_8wekyb3d8bbwe", "pinentry-w32.exe", "org.gpgtools.pinentry-mac",
  ],
  "protected.terminal": [
    "com.apple.Terminal", "com.googlecode.iterm2", "dev.warp.Warp-Stable", "com.mitchellh.ghostty", "cmd.exe",
    "pwsh.exe", "conhost.exe", "Microsoft.WindowsTerminal_8wekyb3d8bbwe",
  ],
  "protected.approval": ["dev.axwright.approval", "axwright-approval.exe"],
};

test.each(Object.entries(PROTECTED).flatMap(([rule, ids]) => ids.map((id) => [id, rule])))(
  "%s falls under %s in any case",
  (id, rule) => {
    expect([ruleOf({ id }), ruleOf({ id: id.toUpperCase() })]).toEqual([rule, rule]);
  },
);

test.each([
  "com.apple.TextEdit",
  "com.apple.finder",
  "notepad.exe",
  "mycmd.exe",
  "shotcut.exe",
  "hyperion.exe",
])("%s is not protected, whatever it calls itself", (id) => {
  expect(ruleOf({ id, name: "1Password" })).toBeUndefined();
});

test.each([
  "C:\\Windows\\System32\\CMD.EXE",
  "C:\\Windows\\cmd.exe. ",
  "/Applications/Utilities/Terminal.app/",
])("knows a terminal by the path %j", (path) => {
  expect(ruleOf({ id: "other", path })).toBe("protected.terminal");
});

test.each([{}, { id: " " }, { path: "/Applications/Notes.app" }])("refuses %j as unidentified", (app) => {
  expect(ruleOf(app)).toBe("protected.unidentified");
});

test.each([
  ["com.example.vault", { id: "com.example.Vault" }, true],
  ["vault", { id: "vault.exe" }, true],
  ["C:\\Tools\\Vault.exe", { id: "vault.exe", path: "D:\\Copy\\vault.exe" }, true],
  ["/Applications/Vault.app", { id: "helper", path: "/Applications/Vault.app/Contents/Helper.app" }, true],
  ["com.example.vault", { id: "com.example.vaulted" }, false],
  ["C:\\Tools", { id: "a.exe", path: "C:\\Toolset\\a.exe" }, false],
  ["Notes", { id: "com.example.pad" }, true],
  ["Note", { id: "com.example.pad" }, false],
  ["", { id: "com.example.pad" }, false],
])("the policy entry %j against %j: %s", (entry, app, isProtected) => {
  expect(ruleOf(app, [entry])).toBe(isProtected ? "protected.policy" : undefined);
});

test.each([
  ["com.apple.systempreferences", true],
  ["windows.immersivecontrolpanel_cw5n1h2txyewy", true],
  ["systemsettings.exe", true],
  ["com.example.settings", false],
])("%s is the system settings app: %s", (id, expected) => {
  expect(isSystemSettings({ name: "Settings", id })).toBe(expected);
});

test.each([
  ["[axwright approval] Delete?", true],
  ["[Axwright\u200b  Approval]", true],
  ["axwright approval notes.txt", false],
])("%j is the title of an approval prompt: %s", (title, expected) => {
  expect(isApprovalTitle(title)).toBe(expected);
});
