// The words that only the board in the chat uses.

import { t } from "../assets/lib/language.js";

const en = {
  remind: "Remind the assistant",
  notSent: "The chat did not take the board’s message. Tell the assistant that you have moved.",
  pressEnter: "Message still in the chat box? Press Enter.",
  refused: "The server refused the assistant’s request:",
  onPage: "Open in browser",
  pin: "Keep in view",
  unpin: "Back to the chat",
  noGame: "There is no game to show. Ask the assistant to start one.",
  useLink: "The board cannot open this game here. Ask the assistant for a link to it.",
  noSeat: "Your seat is on an earlier board in this chat, or at the link that you were given. Play on there.",
  // What the board says in the chat, in the person's name.
  say: {
    placed: "I have placed my fleet.",
    /** @type {(cell: string, result: string) => string} */
    shot: (cell, result) => `I shot ${cell}: ${result}.`,
    hit: "hit",
    miss: "miss",
    /** @type {(piece: string) => string} */
    sunk: (piece) => `hit, and sank your ${piece}`,
    stopped: "I have no moves left.",
    yourTurn: "Your turn.",
    over: "The game is over: see how it ended.",
    rematch: "I would like a rematch.",
    pinned: "(My board stays in view, so there is no need to show it.)",
  },
};

/** @type {typeof en} */
const ja = {
  remind: "アシスタントに知らせる",
  notSent: "盤からのメッセージを送れませんでした。指し終えたことをアシスタントに伝えてください。",
  pressEnter: "入力欄に文が残っていれば Enter で送信",
  refused: "サーバーがアシスタントの要求を断りました：",
  onPage: "ブラウザで開く",
  pin: "表示を固定",
  unpin: "チャットに戻す",
  noGame: "表示するゲームがありません。アシスタントに開始を頼んでください。",
  useLink: "ここではゲームを開けません。アシスタントにリンクを頼んでください。",
  noSeat: "あなたの席は、このチャットの前の盤か、受け取ったリンクにあります。そちらで続けてください。",
  say: {
    placed: "艦隊を配置しました。",
    shot: (cell, result) => `${cell} を撃ちました：${result}。`,
    hit: "命中",
    miss: "はずれ",
    sunk: (piece) => `命中、${piece} を撃沈`,
    stopped: "私の手はもうありません。",
    yourTurn: "あなたの番です。",
    over: "ゲームが終わりました。結果を確認してください。",
    rematch: "再戦をお願いします。",
    pinned: "（盤は固定表示中なので、再表示は不要です。）",
  },
};

export const words = () => (t.locale === "ja" ? ja : en);
