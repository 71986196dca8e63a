import { expect, test } from "vitest";

import { isPasteLabel, sensitiveLabel } from "../../../../src/core/guard/rules/sensitive-labels.js";

// prettier-ignore
const SENSITIVE = {
  "sensitive.delete": [
    "Delete", "Löschen", "Supprimer", "Eliminar", "Excluir", "删除", "刪除", "削除", "&Delete…\tDel", "De_lete",
    "delete_all", "ＤＥＬＥＴＥ", "De\u200blete", "删除(&D)", "删 除", "删除记录", "Move to Trash", "Clear Chat",
    "Endgültig löschen", "メッセージを削除", "Undo & Delete", "撤销并删除",
  ],
  "sensitive.send": ["Send", "Senden", "Envoyer", "Enviar", "发送", "傳送", "送信", "Send to Back Office", "Send feedback", "Post", "Submit"],
  "sensitive.pay": ["Pay $5", "Bezahlen", "Payer", "Pagar", "支付", "購買", "支払う", "Place your order", "Check out"],
  "sensitive.confirm": ["Confirm", "Bestätigen", "Confirmer", "Confirmar", "确认", "確認", "承認", "Approve"],
};

test.each(Object.entries(SENSITIVE).flatMap(([rule, labels]) => labels.map((label) => [label, rule])))(
  "%j falls under %s",
  (label, rule) => {
    expect(sensitiveLabel(label, [])?.id).toBe(rule);
  },
);

// prettier-ignore
test.each([
  "", "OK", "Save", "Sender", "Deleted Items", "Sent", "PayPal", "Payment methods", "Confirmation", "Trash",
  "Clear search", "Post code", "Post-processing", "Blog post", "Purchase history", "Check out the tour",
  "Cut\tShift+Delete", "Absender", "Gelöschte Elemente", "Zahlen", "Éléments supprimés", "Quitter",
  "Elementos eliminados", "Itens Excluídos", "已删除邮件", "发送者", "支付宝", "发布说明", "削除済みアイテム",
  "送信者", "送信トレイ", "更新を確認",
])("%j is not sensitive", (label) => {
  expect(sensitiveLabel(label, [])).toBeUndefined();
});

test.each([
  ["Archive all", "archive", true],
  ["Archived", "archive", false],
  ["Go &live", "Go live", true],
  ["全部归档", "归档", true],
  ["🗑", "🗑", true],
  ["Save", " ", false],
])("%j with the added word %j is sensitive: %s", (label, word, isSensitive) => {
  expect(sensitiveLabel(label, [word])?.id).toBe(isSensitive ? "sensitive.policy" : undefined);
});

test.each([
  ["&Paste\tCtrl+V", true],
  ["Paste and Match Style", true],
  ["Einfügen", true],
  ["粘贴(&P)", true],
  ["貼り付け", true],
  ["Pasteboard", false],
  ["Copy", false],
])("%j pastes: %s", (label, expected) => {
  expect(isPasteLabel(label)).toBe(expected);
});
