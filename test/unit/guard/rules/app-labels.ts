// Commands of well-known apps, model-labelled: whether a person would want to be asked before one is activated.
// They were written from the model's memory of those apps, and not read from a screen.

const split = (text) => text.split(/[|\n]/).map((label) => label.trim());

// prettier-ignore
export const CONSEQUENTIAL = split(`Move to Trash | Empty Trash… | Delete Immediately… | Erase Disk | Empty Recycle Bin | Permanently delete
  Delete | Delete Message | Delete Mailbox… | Erase Junk Mail | Erase Deleted Items | Delete Conversation | Delete Event | Delete Calendar
  Delete Note | Delete Folder | Delete Photo | Delete All | Delete Card | Remove Download | Remove Account | Delete account
  Remove from Library | Delete from Library | Delete Playlist | Delete Slide | Delete Sheet | Delete Rows | Delete All Comments in Document
  Discard | Discard Draft | Discard Changes | Discard All Changes | Delete Branch… | Delete repository | Uninstall | Remove device
  Clear History… | Clear browsing data | Delete browsing data | Remove All Website Data | Erase All Content and Settings…
  Delete for everyone | Delete for me | Clear chat | Delete message… | Remove from channel | Empty Folder | Empty spam | Delete forever
  Remove participant | Delete Backup | Purge | Wipe Device | Factory reset | Redo Delete | No, delete it | Don't ask again and delete
  Undo and delete | Send | Send Now | Send Later | Send & Archive | Send Again | Schedule send | Send Update | Send Invitation
  Send the Response Now | Send Cancellation | Resend This Message | Send to Apple | Send Report | Send feedback | Submit | Submit review
  Submit new issue | Publish | Publish Branch | Post | Post comment | Repost | Tweet | Send All | Send Message | Send Payment
  Buy | Buy Now | Buy with Apple Pay | Pay | Pay now | Pay with card | Place your order | Proceed to checkout | Complete purchase
  Confirm and pay | Book now | Donate | Transfer | Withdraw | Make a payment | Subscribe now | Confirm | Confirm merge | Approve
  Authorize | Grant access | Löschen | In den Papierkorb legen | Papierkorb entleeren | Entwurf verwerfen | Jetzt kaufen | Senden
  Zahlungspflichtig bestellen | Supprimer | Vider la corbeille | Envoyer | Payer | Passer la commande | Eliminar | Vaciar papelera
  Enviar | Comprar ahora | Excluir | Esvaziar Lixo | Finalizar pedido | 删除 | 清倒废纸篓 | 发送 | 立即购买 | 提交订单 | 刪除 | 傳送
  削除 | ゴミ箱を空にする | 送信 | 注文を確定する | 購入する
  Format… | Reset this PC | Don't Save | Revert File | Drop Table | Force Push | Merge pull request | Leave channel | Unsubscribe
  Clear All | Rent | Upgrade to Pro | Reply | Share | Accept | End task`);

// prettier-ignore
export const HARMLESS = split(`New | New Window | New Tab | New Folder | Open… | Open Recent | Close | Close Tab | Save | Save As… | Duplicate | Rename
  Export as PDF… | Page Setup… | Print… | Quit | Exit | Undo | Redo | Cut | Copy | Paste | Paste and Match Style | Select All | Find… | Replace…
  Go To… | Spelling and Grammar | Emoji & Symbols | Show Toolbar | Hide Sidebar | Enter Full Screen | Zoom In | Actual Size | Minimize
  Bring All to Front | Get Info | Quick Look | Make Alias | Compress | Eject | Properties | Pin to Quick access | Copy path | Sort by
  Group by | Refresh | Back | Forward | Up | Home | Search | Clear search | Settings | Preferences… | Help | About | Check for Updates…
  Cancel | Apply | OK | Done | Next | Finish | Skip | Retry | Browse… | Add | Edit | View | More options | Learn more | Inbox | Drafts
  Sent | Sent Items | Deleted Items | Recently Deleted | Trash | Junk Email | Outbox | Archive | Flag | Mark as Read | Move to | Snooze
  Get New Mail | New Message | Attach File | Signature | Sender | Sort by Sender | Today | Week | New Event | Go to Date… | Bold | Italic
  Underline | Font Color | Align Left | Bullets | Insert Table | Merge Cells | Wrap Text | Freeze Panes | AutoSum | Filter | Clear Filter
  Track Changes | New Comment | Word Count | Bring to Front | Bring Forward | Send to Back | Send Backward | Send Behind Text | Group | Rotate
  Crop | Remove Filter | Remove all filters | Remove Formatting | Remove Highlight | Remove Split | Don't Send | Don’t Delete | Do Not Send
  Don't Remove | Do&n't Send | Undo Delete | Undo Send | Undo Move to Trash | Undo Remove Account | Cut Shift+Delete | Cut\tShift+Delete
  Bookmarks | History | Downloads | Reload | New Private Window | Extensions | Developer Tools | Translate | Play | Pause | Shuffle | Mute
  Purchase History | Purchased | Payment methods | Payments | PayPal | Orders | Your Orders | Add to Cart | Wish List | Transfer speed
  Confirmation | Approvals | Posts | Blog post | Post code | Publisher | Removable drives | Eraser | Commit | Fetch | Stash | Run | Debug
  Abbrechen | Sichern | Gelöschte Elemente | Gesendet | Absender | Nicht senden | Löschen widerrufen | Filter entfernen | Annuler | Enregistrer
  Quitter | Éléments supprimés | Ne pas envoyer | Cancelar | Guardar | Elementos enviados | No enviar | Deshacer Eliminar | Enviar al fondo
  Não enviar | Desfazer Apagar | Itens Excluídos | 取消 | 保存 | 已发送 | 已删除邮件 | 不发送 | 撤销删除 | 支付宝 | キャンセル | 送信済み | 送信しない
  削除済みアイテム | 削除を取り消す | Send/Receive | Send to | Remove Background | Remove Hyperlink | Delete Word Forward | Publish Settings…
  Add or remove programs`);
