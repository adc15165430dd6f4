// The API's errors.

export const en = {
  /** @type {Partial<Record<Problem["code"] | "unreachable", string>> & { other: string }} */
  errors: {
    unreachable: "The server cannot be reached. Check your connection, and that it is running, then try again.",
    not_found: "That game does not exist, or has expired. Start a new one.",
    unauthorized: "That link does not open a seat in this game. Ask for it again, and copy all of it.",
    seat_taken: "That invite has been used, so you are watching. Ask for a new game to play.",
    not_your_turn: "It is not your turn. Wait for the other player.",
    already_attacked: "That cell has been tried. Choose another.",
    wrong_phase: "That cannot be done at this stage of the game.",
    invalid_placement: "That board breaks a rule. Mend it and start again.",
    invalid_guess: "That cannot be a guess. Check your black marks.",
    invalid_parameters: "No game can be played with those settings. Change them and try again.",
    too_complex: "That is too much to work out. Try a smaller board or fewer shapes.",
    inconsistent_board: "No legal board fits those answers.",
    llm_not_configured: "This server has no language model. Choose another opponent.",
    rate_limited: "That is more than the server allows at once. Wait a moment, or discard an unfinished game.",
    at_capacity: "The server is full. Try again in a minute.",
    store_unavailable: "The server cannot reach its saved games. Try again in a moment.",
    other: "The server refused that. Reload the page and try again.",
  },
};

/** @type {typeof en} */
export const ja = {
  errors: {
    unreachable: "サーバーに接続できません。通信状況とサーバーが動いていることを確認し、もう一度お試しください。",
    not_found: "このゲームは存在しないか、期限が切れています。新しいゲームを始めてください。",
    unauthorized: "このリンクでは参加できません。リンクをもう一度受け取り、全体をコピーしてください。",
    seat_taken: "この招待は使用済みのため、観戦になります。対戦するには新しい招待をもらってください。",
    not_your_turn: "あなたの番ではありません。相手の手を待ってください。",
    already_attacked: "そのマスは調査済みです。別のマスを選んでください。",
    wrong_phase: "今の段階ではその操作はできません。",
    invalid_placement: "この盤はルールに合いません。直してから開始してください。",
    invalid_guess: "この盤では解答できません。黒の印を確認してください。",
    invalid_parameters: "この設定ではゲームを作れません。設定を変えてお試しください。",
    too_complex: "計算量が多すぎます。盤を小さくするか、形を減らしてください。",
    inconsistent_board: "これまでの回答に合う盤はありません。",
    llm_not_configured: "このサーバーには言語モデルがありません。別の相手を選んでください。",
    rate_limited: "サーバーの上限を超えました。少し待つか、途中のゲームを破棄してください。",
    at_capacity: "サーバーが満員です。1分ほど待ってお試しください。",
    store_unavailable: "サーバーが保存先に接続できません。少し待ってお試しください。",
    other: "サーバーが操作を受け付けませんでした。ページを再読み込みしてお試しください。",
  },
};
