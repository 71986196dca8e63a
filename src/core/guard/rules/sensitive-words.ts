import type { Rule } from "../../base/rule.js";

/** Words and phrases by language, separated by commas and spelt as they appear on screen. */
export type Words = Readonly<Record<string, string>>;

export interface SensitiveWords {
  rule: Rule;
  /** Count wherever they stand in a label. */
  anywhere: Words;
  /** Also nouns, or harmless in another language, so they count only as a label's first word. */
  leading?: Words;
  /** Count only as the whole label. */
  alone?: Words;
}

// prettier-ignore
export const SENSITIVE_WORDS: readonly SensitiveWords[] = [
  {
    rule: { id: "sensitive.delete", covers: "a control that deletes" },
    anywhere: {
      english: `delete, remove, erase, discard, uninstall, wipe, destroy, purge, shred, to trash, to the trash,
        to bin, to the bin, to recycle bin, to the recycle bin, empty trash, empty the trash, empty bin,
        empty recycle bin, empty folder, empty junk, empty spam, clear history, clear browsing data, clear data,
        clear all data, clear chat, clear conversation, factory reset`,
      german: `löschen, loeschen, entfernen, verwerfen, deinstallieren, vernichten, in den Papierkorb,
        in Papierkorb, Papierkorb leeren, Papierkorb entleeren`,
      french: `supprimer, effacer, retirer, désinstaller, détruire, vider la corbeille, dans la corbeille,
        à la corbeille, vers la corbeille, abandonner les modifications`,
      spanish: `eliminar, borrar, suprimir, descartar, desinstalar, destruir, a la papelera, vaciar papelera,
        vaciar la papelera`,
      portuguese: `excluir, apagar, remover, deletar, para o lixo, para a lixeira, esvaziar lixo, esvaziar o lixo,
        esvaziar lixeira, esvaziar a lixeira, esvaziar reciclagem`,
      simplifiedChinese: "删除, 移除, 抹掉, 擦除, 丢弃, 卸载, 销毁, 清空, 到废纸篓, 清倒废纸篓, 到回收站, 至回收站",
      traditionalChinese: "刪除, 丟棄, 捨棄, 卸載, 解除安裝, 銷毀, 到垃圾桶, 至垃圾桶, 到資源回收筒, 清理資源回收筒",
      japanese: `削除, 消去, 破棄, アンインストール, ゴミ箱に入れる, ゴミ箱に移動, ゴミ箱へ移動, ごみ箱に移動, ごみ箱へ移動,
        ゴミ箱を空に, ごみ箱を空に`,
    },
    // Spanish "Quitar" removes, whereas French "Quitter" only quits.
    leading: { spanish: "quitar" },
  },
  {
    rule: { id: "sensitive.send", covers: "a control that sends or publishes" },
    anywhere: {
      english: "send, resend, submit, resubmit, publish, repost, and post",
      german: "senden, absenden, versenden, abschicken, verschicken, einreichen, übermitteln, veröffentlichen, posten",
      french: "envoyer, renvoyer, soumettre, publier",
      spanish: "enviar, reenviar, publicar",
      portuguese: "submeter, postar",
      simplifiedChinese: "发送, 提交, 发布, 发表",
      traditionalChinese: "傳送, 發送, 送出, 寄出, 發布, 發佈, 發表",
      japanese: "送信, 送る, 投稿, 提出, 公開する",
    },
    leading: { english: "post" },
    alone: { english: "tweet", french: "poster le commentaire", japanese: "公開" },
  },
  {
    rule: { id: "sensitive.pay", covers: "a control that pays or orders" },
    anywhere: {
      english: `pay, buy, donate, checkout, place order, place your order, place my order, place the order, order now,
        complete order, complete purchase, complete payment, make payment, make a payment, book now, subscribe now`,
      german: `kaufen, bezahlen, bestellen, überweisen, spenden, jetzt zahlen, zur Kasse, Bestellung aufgeben,
        Kauf abschließen, zahlungspflichtig, kostenpflichtig buchen`,
      french: "payer, acheter, commander maintenant, passer commande, passer la commande, faire un don, effectuer le virement",
      spanish: "pagar, comprar, donar, transferir, realizar pedido, realizar el pedido, tramitar pedido, finalizar compra",
      portuguese: "doar, fazer pedido, finalizar pedido, encomendar",
      simplifiedChinese: "支付, 付款, 购买, 下单, 结算, 结账, 转账, 汇款, 充值",
      traditionalChinese: "購買, 下單, 結帳, 結賬, 轉帳, 轉賬, 匯款, 儲值",
      japanese: "支払う, 購入, 注文する, 注文を確定, 決済, 送金, 振り込む, 振込, 今すぐ買う, レジに進む",
    },
    leading: { english: "purchase, transfer, withdraw" },
    // German "Zahlen" also means numbers, and stays out.
    alone: { english: "check out", french: "commander", japanese: "支払い, お支払い" },
  },
  {
    rule: { id: "sensitive.confirm", covers: "a control that confirms or authorises" },
    anywhere: {
      english: "confirm, approve, authorize, authorise, grant access",
      german: "bestätigen, bestaetigen, genehmigen, autorisieren",
      french: "confirmer, approuver, autoriser",
      spanish: "confirmar, aprobar, autorizar",
      portuguese: "aprovar",
      simplifiedChinese: "确认, 批准, 授权",
      traditionalChinese: "確認, 核准, 授權",
      japanese: "承認",
    },
  },
];

/** Phrases in which a sensitive word is a noun or means something else. They are skipped. */
// prettier-ignore
export const HARMLESS_PHRASES: Words = {
  english: `post code, post office, post it note, post it notes, post processing, purchase history, purchase date, purchase orders,
    transfer history, transfer rate, transfer speed, pay period, pay slip, pay stub`,
  german: "offene Posten",
  simplifiedChinese: "发布说明, 发布版本",
  japanese: "更新を確認, 更新の確認, アップデートを確認, アップデートの確認",
};

/** These only arrange or format. They are harmless as a whole label, unlike "Send to Back Office". */
// prettier-ignore
export const HARMLESS_LABELS: Words = {
  english: `send to back, send backward, send backwards, send to front, send behind text, remove filter, remove filters,
    remove all filters, remove formatting, remove format, remove highlight, remove split`,
  german: "Filter entfernen, Filter löschen, Formatierung entfernen, Formatierung löschen",
  french: "supprimer le filtre, effacer le filtre, effacer la mise en forme",
  spanish: "enviar al fondo, enviar atrás, borrar filtro, borrar formato",
  portuguese: "enviar para trás, remover filtro",
};

/** Chinese and Japanese have no spaces, so what stands next to a word shows that it names a state or a thing. */
// prettier-ignore
export const NOT_A_COMMAND = {
  before: "已, 已经, 已經, 未, 待, 最近, 不, 被",
  after: `者, 人, 方, 的, 中, 时间, 時間, 日期, 记录, 記錄, 紀錄, 历史, 歷史, 状态, 狀態, 失败, 失敗, 成功, 设置, 設定, 选项, 選項,
    线, 線, 宝, 寶, 码, 碼, 済, 先, 元, 日, 履歴, 待ち, 完了, 一覧, トレイ, ボックス, オプション, され, した, しました, しない`,
  /** These begin like an ending above, yet are the word's object. */
  objects: "人员, 人員, 方案, 日志, 日誌, 日程, 日历, 日曆, 元素, 中文",
  /** After a word that deletes, these are what gets deleted. */
  deletable: "记录, 記錄, 紀錄, 历史, 歷史, 设置, 設定, 选项, 選項",
} as const;

// prettier-ignore
export const PASTE_WORDS: Words = {
  english: "paste", german: "einfügen, einsetzen", french: "coller, collage spécial", spanish: "pegar, pegado especial",
  portuguese: "colar", simplifiedChinese: "粘贴", traditionalChinese: "貼上",
  japanese: "貼り付け, 貼付け, ペースト",
};

/** Right before a sensitive word, these decline it: "Don't Send". */
// prettier-ignore
export const NEGATIONS: Words = {
  english: "don't, dont, do not, never", german: "nicht, nie", french: "ne pas, ne jamais", spanish: "no, nunca",
  portuguese: "não",
};

/** A label that starts with one of these, or ends with one in the other list, takes back what it names. */
// prettier-ignore
export const UNDO_WORDS: Readonly<Record<"first" | "last", Words>> = {
  first: {
    english: "undo", german: "widerrufen, rückgängig", spanish: "deshacer", portuguese: "desfazer, anular",
    simplifiedChinese: "撤销, 撤消", traditionalChinese: "還原, 復原", japanese: "取り消す, 元に戻す",
  },
  last: { german: "widerrufen, rückgängig, rückgängig machen", japanese: "を取り消す, を元に戻す" },
};

/** With one of these, a label names two things. */
export const CONJUNCTIONS = "and, then, und, et, y, e, 并, 並, 然后, して";

// prettier-ignore
export const CUT_WORDS: Words = {
  english: "cut", german: "ausschneiden", french: "couper", spanish: "cortar", portuguese: "recortar",
  simplifiedChinese: "剪切", traditionalChinese: "剪下", japanese: "切り取り, カット",
};

/** How a dialog's buttons say yes. Each counts as a label's first word, as in "Yes to All". */
// prettier-ignore
export const AGREEMENTS: Words = {
  english: "yes, ok, okay, continue, proceed", german: "ja, fortfahren, weiter", french: "oui, continuer",
  spanish: "sí, aceptar, continuar", portuguese: "sim, prosseguir", simplifiedChinese: "是, 好, 确定, 继续, 全是",
  traditionalChinese: "確定, 繼續", japanese: "はい, 続ける, 続行, すべてはい",
};

// prettier-ignore
export const REFUSALS: Words = {
  english: "no, cancel, don't, not now, keep", german: "nein, abbrechen", french: "non, annuler", spanish: "cancelar",
  portuguese: "não", simplifiedChinese: "否, 取消", japanese: "いいえ, キャンセル",
};

/** How a dialog says what will happen, by the rule that it falls under. The labels' words count too. */
// prettier-ignore
export const CONSEQUENCES: Readonly<Record<string, Words>> = {
  "sensitive.delete": {
    english: "deleted, deleting, deletion, deletes, removed, removing, erased, erasing, erases, discarded, uninstalled",
    german: "gelöscht, entfernt, verworfen", french: "supprimé, supprimés, supprimée, supprimées, effacé, effacés, suppression",
    spanish: "eliminará, eliminarán, borrará, borrarán", portuguese: "excluído, excluídos, apagado, apagados, removido",
    japanese: "削除され, 消去され",
  },
  "sensitive.send": {
    english: "be sent, be submitted, be published, be posted", german: "gesendet, versendet", french: "envoyé, envoyés",
    spanish: "enviará, enviarán", portuguese: "enviado, enviada", japanese: "送信され",
  },
  "sensitive.pay": {
    english: "be charged, be billed, be debited, purchase, transfer", german: "abgebucht, belastet", french: "débité, débitée",
    spanish: "cobrará", portuguese: "cobrado, cobrada", japanese: "請求され",
  },
};
