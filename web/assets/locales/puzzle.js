// Identifier's puzzles, hints and worked examples.

import { counted } from "./plural.js";

/** @typedef {import("../identifier/reasons.js").Facts} Facts */

/** @type {(facts: Facts) => string} */
const areEmpty = ({ cells, count }) => `${cells} ${count === 1 ? "is" : "are"} empty`;

/** @type {(facts: Facts) => string} what each of some places does, given that a shape lies at one of them */
const decides = ({ ship, cells, count }) =>
  ship ? `covers ${cells}.` : `touches ${cells}, so ${count === 1 ? "that cell is" : "those are"} empty.`;

/** @type {(facts: Facts) => string} */
const every = ({ places }) => (places === 1 ? "The only" : "Every");

export const en = {
  puzzle: {
    level: "Level",
    levels: {
      easy: { title: "Easy", blurb: "Each step weighs only a few places. Start here." },
      medium: { title: "Medium", blurb: "You will compare more places, or ask what would follow from a mark." },
      hard: { title: "Hard", blurb: "Some steps weigh many places or shapes at once." },
      expert: { title: "Expert", blurb: "As few clues as possible. It may take trial and error." },
    },
    /** @type {(level: string) => string} */
    headline: (level) => `${level} puzzle`,
    detail: "Ringed cells are empty. Mark the shapes in black.",
    solved: "That is the only board that fits.",
    another: "New puzzle",
    outcomes: { won: "Solved", lost: "Given up", drawn: "" },
    rules: [
      "Shapes lie hidden among the open cells, and never touch, even at a corner. Just one board fits.",
      "The shapes of a group are copies of one shape, and each group has its own. If it is not shown, working it out is part of the puzzle.",
      "The puzzle is solved once every shape is black. White marks and colours are only for your own notes.",
      "Identifier is a game by Anders Holst.",
    ],
    keys: [
      ["H", "Hint"],
      ["N", "New puzzle"],
    ],
  },
  hints: {
    button: "Hint",
    working: "Looking for a hint…",
    none: "No cell could be proved in time.",
    showPlaces: "Show each",
    /** @type {(place: number, places: number) => string} */
    place: (place, places) => `${place} of ${places}`,
    /** @type {(names: string[]) => string} */
    list: (names) => new Intl.ListFormat("en-GB").format(names),
    /** @type {(count: number) => string} */
    yellowCells: (count) => `the ${count} yellow cells`,
    /** @type {(cells: string) => string} */
    copiesOf: (cells) => `Copies must match the shape at ${cells}.`,
    /** @type {(shapes: number, size: number) => string} */
    onlyFitting: (shapes, size) =>
      `Only ${shapes === 1 ? `this ${size}-cell shape has` : `these ${size}-cell shapes have`} room for every copy.`,
    /** @type {Record<Schemas["Hint"]["reason"], (facts: Facts) => string>} */
    reasons: {
      apart: (facts) => `The shape at ${facts.from} is complete, and nothing may touch it, so ${areEmpty(facts)}.`,
      exit: ({ from, cells }) => `The shape at ${from} is still too small, and can grow only into ${cells}.`,
      no_room: ({ cells, count }) =>
        `No missing shape fits over ${cells}, so ${count === 1 ? "it is" : "they are"} empty.`,
      grow: (facts) => `${every(facts)} way to finish the shape at ${facts.from} ${decides(facts)}`,
      cover: (facts) => `${every(facts)} place left for a ${facts.size}-cell shape ${decides(facts)}`,
      area: (facts) =>
        `The other areas cannot hold ${facts.missing} more ${facts.size}-cell shapes, so one lies here. ` +
        `${every(facts)} place for it ${decides(facts)}`,
      needed: ({ cells, missing, size }) =>
        `If ${cells} were empty, ${missing} more ${size}-cell shapes would not fit in the places left. So it is black.`,
      blocks: ({ cells, places }) =>
        `A shape over ${cells} has ${counted(places, "place")}, and would leave too little room for the others. ` +
        `So ${cells} is empty.`,
      search: ({ cells }) => `There is no short argument here, but trying every board shows that ${cells} is black.`,
      mistake: ({ cells, count }) =>
        `No board fits with your ${count === 1 ? "mark" : "marks"} on ${cells}, now rubbed out.`,
      query: ({ cells }) => `A query at ${cells} tells you the most, as its answer is the most in doubt.`,
      solved: () => "Your marks make the only board that fits. Press Guess.",
    },
  },
  example: {
    open: "Example",
    title: "An example",
    previous: "Back",
    next: "Next",
    done: "Got it",
    close: "Close",
    steps: {
      querying: [
        "This board hides two copies of one 3-cell shape, turned any way. Shapes never touch, even at a corner. It might look like this, but you are told only their size.",
        "A query asks about one cell. (0,0) is a hit and (1,0) a miss. The shape must go on somewhere, so (0,1) is a ship: mark it black, and save a query.",
        "(0,2) is a hit too, so the shape is a straight line. Nothing may touch it: mark the cells around it white.",
        "The other copy is also a line, and there is room for it only upright. (2,1) is a hit, so (2,2) is a ship and the last column is empty.",
        "(2,0) is a miss, so the line ends at (2,3). Only one board fits, after five queries: press Guess.",
      ],
      puzzle: [
        "This puzzle hides two copies of one 4-cell shape, turned or flipped. The ringed cells are empty, and split the rest into areas.",
        "Start with the smallest area. Four cells cannot fit at (0,0), so it is empty: mark it white.",
        "The bottom area has six cells, too few for two shapes. So one lies at the top right, and fills it. Now you know the shape: an L.",
        "The other copy is an L too. It has two places, with its foot at (0,2) or at (3,2). Both cover (1,3) and (2,3), so mark those black.",
        "Shapes never touch, even at a corner, so (3,2) is empty. That leaves the L one place, and the puzzle is solved.",
      ],
    },
  },
};

/** @type {(facts: Facts) => string} */
function eachPlaceJa({ places, ship, cells }) {
  const each = places === 1 ? "それは" : "どれも";
  return ship ? `${each}${cells}を通ります。` : `${each}${cells}に接するので、そこは空きです。`;
}

/** @type {typeof en} */
export const ja = {
  puzzle: {
    level: "難易度",
    levels: {
      easy: { title: "初級", blurb: "どの場面も、数通りの置き方を比べるだけです。まずはここから。" },
      medium: { title: "中級", blurb: "多くの置き方を比べたり、仮に置いて考えたりします。" },
      hard: { title: "上級", blurb: "たくさんの置き方や形を一度に比べる場面があります。" },
      expert: { title: "超上級", blurb: "手がかりは最小限です。試行錯誤が要ることもあります。" },
    },
    headline: (level) => `${level}パズル`,
    detail: "輪のあるマスは空きです。形を黒く塗りましょう。",
    solved: "これが条件に合う唯一の盤です。",
    another: "新しい問題",
    outcomes: { won: "正解", lost: "ギブアップ", drawn: "" },
    rules: [
      "輪のないマスに形が隠れています。形どうしは角でも接しません。条件に合う盤は1つだけです。",
      "同じ組の形はすべて同じ形で、組ごとに形が違います。形が示されていなければ、それも推理します。",
      "すべての形を黒く塗れば完成です。白の印と色は自分用のメモです。",
      "Identifier は Anders Holst 氏が考案したゲームです。",
    ],
    keys: [
      ["H", "ヒント"],
      ["N", "新しい問題"],
    ],
  },
  hints: {
    button: "ヒント",
    working: "ヒントを探しています…",
    none: "確定できるマスが見つかりませんでした。",
    showPlaces: "順に見る",
    place: (place, places) => `${place} / ${places}`,
    list: (names) => names.join("、"),
    yellowCells: (count) => `黄色の${count}マス`,
    copiesOf: (cells) => `同じ組の残りは${cells}と同じ形です。`,
    onlyFitting: (shapes, size) => `全部を置ける${size}マスの形は、この${shapes}種類だけです。`,
    reasons: {
      apart: ({ from, cells }) => `${from}の形は完成しています。ほかの形は接しないので、${cells}は空きです。`,
      exit: ({ from, cells }) => `${from}の形はまだ小さく、伸ばせる先は${cells}だけです。`,
      no_room: ({ cells }) => `${cells}には残りのどの形も入らないので、空きです。`,
      grow: (facts) => `${facts.from}の形を完成させる置き方は${facts.places}通りです。${eachPlaceJa(facts)}`,
      cover: (facts) => `${facts.size}マスの形の置き方は残り${facts.places}通りです。${eachPlaceJa(facts)}`,
      area: (facts) =>
        `ほかの場所だけでは${facts.size}マスの形が${facts.missing}個入らないので、1個はここにあります。` +
        `置き方は${facts.places}通りで、${eachPlaceJa(facts)}`,
      needed: ({ cells, missing, size }) =>
        `${cells}が空きだと、${size}マスの形をあと${missing}個置けません。したがって${cells}は黒です。`,
      blocks: ({ cells, places }) =>
        `${cells}を通る置き方は${places}通りですが、そう置くとほかの形が入りません。したがって${cells}は空きです。`,
      search: ({ cells }) => `短い理由はありませんが、すべての盤を調べると${cells}は黒です。`,
      mistake: ({ cells }) => `${cells}の印に合う盤はないので、消しました。`,
      query: ({ cells }) => `${cells}は最も五分五分に近いので、質問すると最も多くのことが分かります。`,
      solved: () => "印は、条件に合う唯一の盤になっています。「解答」を押しましょう。",
    },
  },
  example: {
    open: "例題",
    title: "例題",
    previous: "戻る",
    next: "次へ",
    done: "わかった",
    close: "閉じる",
    steps: {
      querying: [
        "この盤には、同じ3マスの形が2個、好きな向きで隠れています。形どうしは角でも接しません。たとえばこんな盤ですが、知らされるのは大きさだけです。",
        "質問では1マスずつ尋ねます。(0,0)は命中、(1,0)は外れでした。形はどこかへ続くので(0,1)は艦です。黒の印を付ければ、質問を1回節約できます。",
        "(0,2)も命中なので、形は直線です。ほかの形は接しないので、まわりのマスに白の印を付けます。",
        "もう1個も直線で、縦にしか入りません。(2,1)が命中なので(2,2)は艦で、右端の列は空きです。",
        "(2,0)は外れなので、直線は(2,3)まで続きます。質問5回で盤が1通りに決まったので「解答」を押します。",
      ],
      puzzle: [
        "この問題には、同じ4マスの形が2個、回転や反転をして隠れています。輪のあるマスは空きで、残りのマスをいくつかの区画に分けています。",
        "まず一番小さい区画を見ます。(0,0)に4マスは入らないので、空きです。白の印を付けます。",
        "下の区画は6マスしかなく、2個は入りません。1個は右上にあり、そこをちょうど埋めます。これで形はL字だと分かりました。",
        "もう1個もL字です。置き方は、先端が(0,2)か(3,2)の2通りです。どちらも(1,3)と(2,3)を通るので、そこを黒く塗ります。",
        "形どうしは角でも接しないので、(3,2)は空きです。L字の置き方は1通りに決まり、完成です。",
      ],
    },
  },
};
