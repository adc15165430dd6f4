// Submarine.

import { smallNumber } from "../lib/numbers.js";
import { counted } from "./plural.js";

export const en = {
  submarine: {
    title: "Submarine",
    blurb: "Hide six boats. Hit all of theirs first.",
    rules: [
      "Each side hides six boats, 13 cells in all. They may touch.",
      "Take turns to fire at one cell. You learn only hit or miss, never which boat or whether it sank. The first to hit all 13 wins.",
    ],
    place: "Hide your fleet",
    placeDetail: "Drag the boats into the water, or click where each should lie. They may touch.",
    opening: "Choose a cell in their waters to fire at.",
    logTitle: "Last shots",
    ownBoard: "Your fleet",
    /** @type {(name: string) => string} */
    otherBoard: (name) => `${name}’s waters`,
    /** @type {(shots: number, hits: number, shooter: string, total: number) => string} */
    count: (shots, hits, _, total) => `${hits}/${total} hit · ${counted(shots, "shot")}`,
    heatLegend: "★ marks the likeliest cells.",
    /** @type {(regret: number) => string} */
    cost: (regret) => `${smallNumber(regret)} hits`,
    placingKeys: [
      ["← ↑ → ↓", "Move"],
      ["Return", "Put down or pick up a boat"],
      ["R", "Rotate (or right-click)"],
      ["U", "Undo"],
    ],
    battleKeys: [
      ["← ↑ → ↓", "Aim"],
      ["Return", "Fire"],
      ["H", "Heat map"],
    ],
  },
  placing: {
    rotate: { H: "Rotate ↔", V: "Rotate ↕" },
    undo: "Undo",
    random: "Random",
    clear: "Clear",
    start: "Start the battle",
    lying: { H: "Lying across.", V: "Lying down the board." },
    blocked: "Another boat is in the way. Choose clear water, or rotate this one.",
    complete: "All six are placed. You can start the battle.",
    shuffled: "The fleet is placed at random.",
    cleared: "All boats are back in the dock.",
    undone: "Undone.",
    /** @type {(piece: string) => string} */
    ship: (piece) => `${piece} boat`,
    /** @type {(piece: string, placed: boolean) => string} */
    dockLabel: (piece, placed) => `${piece} boat, ${placed ? "placed" : "to be placed"}`,
    /** @type {(piece: string) => string} */
    holding: (piece) => `Holding the ${piece} boat.`,
    /** @type {(piece: string, cell: string) => string} */
    put: (piece, cell) => `The ${piece} boat lies at ${cell}.`,
  },
};

/** @type {typeof en} */
export const ja = {
  submarine: {
    title: "潜水艦ゲーム",
    blurb: "6隻を隠し、先に相手を全滅させよう。",
    rules: [
      "それぞれ6隻、合計13マスの艦を隠します。艦どうしは接してもかまいません。",
      "交互に1マスずつ撃ちます。分かるのは命中か外れかだけで、どの艦か、沈んだかは分かりません。先に13マスすべてに当てた方の勝ちです。",
    ],
    place: "艦隊を隠そう",
    placeDetail: "艦を海へドラッグするか、置きたいマスをクリックします。艦どうしは接してもかまいません。",
    opening: "相手の海域から撃つマスを選んでください。",
    logTitle: "直近の攻撃",
    ownBoard: "あなたの艦隊",
    otherBoard: (name) => `${name}の海域`,
    count: (shots, hits, _, total) => `命中 ${hits}/${total} · ${shots}発`,
    heatLegend: "★は最も当たりやすいマスです。",
    cost: (regret) => `${smallNumber(regret)}命中分`,
    placingKeys: [
      ["← ↑ → ↓", "移動"],
      ["Enter", "艦を置く・選ぶ"],
      ["R", "回転（右クリックでも可）"],
      ["U", "元に戻す"],
    ],
    battleKeys: [
      ["← ↑ → ↓", "狙う"],
      ["Enter", "撃つ"],
      ["H", "ヒートマップ"],
    ],
  },
  placing: {
    rotate: { H: "回転 ↔", V: "回転 ↕" },
    undo: "戻す",
    random: "おまかせ",
    clear: "クリア",
    start: "戦闘開始",
    lying: { H: "横向きです。", V: "縦向きです。" },
    blocked: "ほかの艦と重なります。空いている場所を選ぶか、回転してください。",
    complete: "6隻すべて配置しました。戦闘を開始できます。",
    shuffled: "ランダムに配置しました。",
    cleared: "すべての艦をドックに戻しました。",
    undone: "元に戻しました。",
    ship: (piece) => `${piece}の艦`,
    dockLabel: (piece, placed) => `${piece}の艦、${placed ? "配置済み" : "未配置"}`,
    holding: (piece) => `${piece}の艦を選択中です。`,
    put: (piece, cell) => `${piece}の艦を${cell}に置きました。`,
  },
};
