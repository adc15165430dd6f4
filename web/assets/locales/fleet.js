// Submarine and Battleship.

import { smallNumber } from "../lib/numbers.js";
import { counted } from "./plural.js";

const fleetEn = {
  place: "Hide your fleet",
  placeDetail: "Drag each ship to the water, or choose a cell for it.",
  opening: "Choose a cell in their waters to fire at.",
  logTitle: "Last shots",
  ownBoard: "Your fleet",
  /** @type {(name: string) => string} */
  otherBoard: (name) => `${name}’s waters`,
  /** @type {(shots: number, hits: number, total: number) => string} */
  count: (shots, hits, total) => `${hits}/${total} hit · ${counted(shots, "shot")}`,
  heatLegend: "★ marks the likeliest cells.",
  /** @type {(regret: number) => string} */
  cost: (regret) => `${smallNumber(regret)} expected hits`,
  /** @type {(count: number) => string} */
  moves: (count) => counted(count, "shot"),
};

export const en = {
  submarine: {
    ...fleetEn,
    title: "Submarine",
    blurb: "Hide six boats. Hit all of theirs first.",
    rules: [
      "Each side hides six boats, 13 cells in all. They may touch.",
      "Take turns to fire at one cell. You learn only hit or miss, never which boat or whether it sank. The first to hit all 13 wins.",
    ],
    soloRules: [
      "Six boats are hidden, 13 cells in all. They may touch.",
      "You learn only hit or miss, never which boat or whether it sank. Hit all 13 in as few shots as you can. Nobody fires back.",
    ],
  },
  battleship: {
    ...fleetEn,
    title: "Battleship",
    blurb: "The classic. Sink their ships before they sink yours.",
    rules: [
      "Each side hides a fleet of straight ships. Take turns to fire at one cell.",
      "A ship sinks when all its cells are hit, and both players then see where it lay. The first to sink the whole fleet wins.",
    ],
    soloRules: [
      "A fleet of straight ships is hidden. Sink it in as few shots as you can. Nobody fires back.",
      "A ship sinks when all its cells are hit, and you then see where it lay.",
    ],
  },
  /** @type {Record<string, Record<string, string> | undefined>} by game, then by piece */
  shipNames: {
    submarine: { "2x2": "Deep diver", "3x1": "Hunter", "2x1": "Scout", "1x1": "Minisub" },
    battleship: {
      "7x1": "Supercarrier",
      "6x1": "Dreadnought",
      "5x1": "Carrier",
      "4x1": "Battleship",
      "3x1": "Cruiser",
      "2x1": "Destroyer",
      "1x1": "Patrol boat",
    },
  },
  fleetRules: {
    touching: "They may touch.",
    apart: "No two ships may touch, even at a corner.",
    shootAgain: "A hit earns another shot.",
    again: "Fire again",
    remembers: "Master remembers your earlier fleets.",
    /** @type {(rules: Size & { ships: number[], touching: boolean, again: boolean }) => string} */
    variant: ({ width, height, ships, touching, again }) =>
      `This game is on ${width}×${height}, with ships of ${ships.join(", ")} cells. ` +
      (touching
        ? "Ships may touch."
        : "No two ships touch, even at a corner, so the cells around a wreck are dotted as empty.") +
      (again ? " A hit earns another shot." : ""),
  },
  sinking: {
    /** @type {(shooter: string, ship: string) => string} */
    yours: (shooter, ship) => `${shooter} sank your ${ship}!`,
    /** @type {(shooter: string, ship: string) => string} */
    theirs: (shooter, ship) => `${shooter} sank a ${ship}!`,
    /** @type {(shooter: string, ship: string, cell: string, yours: boolean) => string} */
    at: (shooter, ship, cell, yours) => `${shooter} sank ${yours ? "your" : "a"} ${ship} at ${cell}!`,
    roster: "Ships",
    /** @type {(ship: string, length: number, sunk: boolean) => string} */
    entry: (ship, length, sunk) => `${ship}, ${counted(length, "cell")}, ${sunk ? "sunk" : "afloat"}`,
  },
  fleetBattleKeys: [
    ["← ↑ → ↓", "Aim"],
    ["Return", "Fire"],
  ],
  /** @type {(cell: string) => string} */
  fireAt: (cell) => `Fire at ${cell}`,
  placing: {
    rotate: { H: "Rotate ↔", V: "Rotate ↕" },
    undo: "Undo",
    random: "Random",
    clear: "Clear",
    same: "Same fleet",
    restored: "The fleet lies as it did in the last game.",
    next: "next",
    /** @type {(ship: string) => string} */
    oneWay: (ship) => `The ${ship} fits on this board only one way round.`,
    start: "Start the battle",
    /** @type {Record<"H" | "V", (ship: string) => string>} */
    lying: { H: (ship) => `The ${ship} lies across.`, V: (ship) => `The ${ship} lies down the board.` },
    blocked: "Another ship is in the way. Choose clear water, or rotate this one.",
    tooClose: "Ships may not touch in this game, even at a corner. Leave a gap.",
    tooDense: "No room was found for so dense a fleet. Press Random again, or place it yourself.",
    chooseFirst: "Choose the ship to rotate first.",
    /** @type {(ship: string) => string} */
    noRoom: (ship) => `The ${ship} has no room to turn there. Move it to clear water first.`,
    /** @type {(ship: string) => string} */
    square: (ship) => `The ${ship} is the same either way round.`,
    complete: "The whole fleet is placed. You can start the battle.",
    shuffled: "The fleet is placed at random.",
    cleared: "All ships are back in the dock.",
    undone: "Undone.",
    /** @type {(ship: string, piece: string, placed: boolean) => string} */
    dockLabel: (ship, piece, placed) => `${ship}, ${piece.replace("x", " by ")}, ${placed ? "placed" : "to be placed"}`,
    /** @type {(ship: string) => string} */
    holding: (ship) => `Holding the ${ship}.`,
    /** @type {(ship: string) => string} */
    released: (ship) => `The ${ship} is back where it was.`,
    /** @type {(ship: string, cell: string) => string} */
    put: (ship, cell) => `The ${ship} lies at ${cell}.`,
    keys: [
      ["← ↑ → ↓", "Move"],
      ["Return", "Put down or pick up a ship"],
      ["R", "Rotate (or right-click)"],
      ["Esc", "Leave the ship where it was"],
      ["U", "Undo"],
    ],
  },
};

/** @type {typeof fleetEn} */
const fleetJa = {
  place: "艦隊を隠そう",
  placeDetail: "艦を海へドラッグするか、置くマスを選びます。",
  opening: "相手の海域から撃つマスを選んでください。",
  logTitle: "直近の攻撃",
  ownBoard: "あなたの艦隊",
  otherBoard: (name) => `${name}の海域`,
  count: (shots, hits, total) => `命中 ${hits}/${total} · ${shots}発`,
  heatLegend: "★は最も当たりやすいマスです。",
  cost: (regret) => `${smallNumber(regret)}命中分`,
  moves: (count) => `${count}発`,
};

/** @type {typeof en} */
export const ja = {
  submarine: {
    ...fleetJa,
    title: "潜水艦ゲーム",
    blurb: "6隻を隠し、先に相手を全滅させよう。",
    rules: [
      "それぞれ6隻、合計13マスの艦を隠します。艦どうしは接してもかまいません。",
      "交互に1マスずつ撃ちます。分かるのは命中か外れかだけで、どの艦か、沈んだかは分かりません。先に13マスすべてに当てた方の勝ちです。",
    ],
    soloRules: [
      "6隻、合計13マスの艦が隠れています。艦どうしは接していることもあります。",
      "分かるのは命中か外れかだけです。できるだけ少ない弾数で13マスすべてに当てましょう。撃ち返されることはありません。",
    ],
  },
  battleship: {
    ...fleetJa,
    title: "海戦ゲーム",
    blurb: "定番の海戦。先に相手の艦をすべて沈めよう。",
    rules: [
      "それぞれ、まっすぐな艦からなる艦隊を隠します。交互に1マスずつ撃ちます。",
      "すべてのマスに命中した艦は沈み、その位置が両者に示されます。先に全艦を沈めた方の勝ちです。",
    ],
    soloRules: [
      "まっすぐな艦からなる艦隊が隠れています。できるだけ少ない弾数で沈めましょう。撃ち返されることはありません。",
      "すべてのマスに命中した艦は沈み、その位置が示されます。",
    ],
  },
  shipNames: {
    submarine: { "2x2": "深海艇", "3x1": "攻撃艦", "2x1": "偵察艇", "1x1": "豆潜水艇" },
    battleship: {
      "7x1": "大型空母",
      "6x1": "弩級戦艦",
      "5x1": "空母",
      "4x1": "戦艦",
      "3x1": "巡洋艦",
      "2x1": "駆逐艦",
      "1x1": "哨戒艇",
    },
  },
  fleetRules: {
    touching: "艦どうしは接してもかまいません。",
    apart: "艦どうしは角でも接してはいけません。",
    shootAgain: "命中すると続けて撃てます。",
    again: "続けて撃てます",
    remembers: "マスターは前の配置を覚えています。",
    variant: ({ width, height, ships, touching, again }) =>
      `このゲームの盤は${width}×${height}、艦の長さは${ships.join("、")}マスです。` +
      (touching
        ? "艦どうしは接してもかまいません。"
        : "艦どうしは角でも接しないので、沈んだ艦の周りには空きの印が付きます。") +
      (again ? "命中すると続けて撃てます。" : ""),
  },
  sinking: {
    yours: (shooter, ship) => `${shooter}があなたの${ship}を撃沈！`,
    theirs: (shooter, ship) => `${shooter}が${ship}を撃沈！`,
    at: (shooter, ship, cell, yours) => `${shooter}：${cell}で${yours ? "あなたの" : ""}${ship}を撃沈！`,
    roster: "艦の一覧",
    entry: (ship, length, sunk) => `${ship}、${length}マス、${sunk ? "沈没" : "健在"}`,
  },
  fleetBattleKeys: [
    ["← ↑ → ↓", "狙う"],
    ["Enter", "撃つ"],
  ],
  fireAt: (cell) => `${cell}を撃つ`,
  placing: {
    rotate: { H: "回転 ↔", V: "回転 ↕" },
    undo: "戻す",
    random: "おまかせ",
    clear: "クリア",
    same: "前と同じ配置",
    restored: "前の対戦と同じ配置にしました。",
    next: "次",
    oneWay: (ship) => `${ship}は、この盤にはこの向きでしか入りません。`,
    start: "戦闘開始",
    lying: { H: (ship) => `${ship}は横向きです。`, V: (ship) => `${ship}は縦向きです。` },
    blocked: "ほかの艦と重なります。空いている場所を選ぶか、回転してください。",
    tooClose: "このゲームでは、艦どうしは角でも接してはいけません。間を空けてください。",
    tooDense: "艦が多く、置き場所が見つかりませんでした。もう一度押すか、自分で配置してください。",
    chooseFirst: "先に、回転する艦を選んでください。",
    noRoom: (ship) => `${ship}はその場所では回転できません。先に広い場所へ動かしてください。`,
    square: (ship) => `${ship}は回転しても同じ形です。`,
    complete: "すべての艦を配置しました。戦闘を開始できます。",
    shuffled: "ランダムに配置しました。",
    cleared: "すべての艦をドックに戻しました。",
    undone: "元に戻しました。",
    dockLabel: (ship, piece, placed) => `${ship}、${piece.replace("x", "×")}、${placed ? "配置済み" : "未配置"}`,
    holding: (ship) => `${ship}を選択中です。`,
    released: (ship) => `${ship}を元の場所に戻しました。`,
    put: (ship, cell) => `${ship}を${cell}に置きました。`,
    keys: [
      ["← ↑ → ↓", "移動"],
      ["Enter", "艦を置く・選ぶ"],
      ["R", "回転（右クリックでも可）"],
      ["Esc", "艦を元の場所に戻す"],
      ["U", "元に戻す"],
    ],
  },
};
