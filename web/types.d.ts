// Short names for the API's types, which `npm run types` generates from openapi.yaml.
type Schemas = import("../.cache/openapi").components["schemas"];

type Analysis = Schemas["Analysis"];
type Cell = Schemas["Cell"];
/** The document leaves the size optional for the sake of older servers. This one always sends it. */
type Game = Schemas["Game"] & Size;
type GradedShot = Schemas["GradedShot"];
type NewGame = Schemas["NewGame"];
type Opponent = Schemas["Opponent"];
type Preset = Schemas["Preset"];
type Problem = Schemas["Problem"];
type Ship = Schemas["Ship"];
type Shot = Schemas["Shot"];

type Size = { width: number; height: number };

/** A part of the game screen, redrawn from each new view. */
type Component = { element: HTMLElement; update(view: Game): void };

/** The component that holds the boards in one phase. `help` lists keys and what they do. */
type Stage = Component & { focus?(): void; help?: string[][] };

/** What the game screen gives its components. */
type GameContext = {
  /** The latest view. Components may be shown an earlier one, as shots are shown one at a time. */
  readonly view: Game;
  client: import("./assets/lib/api.js").GameClient;
  playback: import("./assets/game/watch.js").Playback;
  /** Aborted when the player leaves the game's screen. */
  signal: AbortSignal;
  /** The cell of the move that has been sent but not answered. */
  pendingCell: Cell | null;
  reviewing: boolean;
  toggleReview(): void;
  /** Updates every component. */
  redraw(): void;
  /** Sends a move, unless one is pending. A failure is shown to the player, and returned. */
  play(send: GameRequest, cell?: Cell): Promise<unknown>;
  /** Like `play`, for what takes no turn, such as a message. It neither waits for a pending move nor blocks one. */
  send(send: GameRequest): Promise<unknown>;
};

type GameRequest = (client: GameContext["client"]) => Promise<Game | { game: Game }>;

type Status = [headline: string, detail: string];

/** A game's entry in assets/games.js. Its words are `t[name]`. */
type GameDefinition = {
  placement(context: GameContext): Stage;
  battle(context: GameContext): Stage;
  /** What a spectator needs beside the boards, such as the shapes. */
  info?(view: Game): HTMLElement;
  /** Rewords the status bar. */
  status?(view: Game, usual: Status): Status;
  /** The paragraphs of "Rules and keys", in place of the usual ones. */
  rules?(view: Game): string[] | undefined;
  /** Whether the start screen offers solo practice and a board of the day. */
  solo?: boolean;
  /** The start screen's fields for the game's parameters. */
  form?: GameForm;
};

/** A game's parameters on the start screen, and whether they are the player's own rather than a preset's. */
type Variant = {
  parameters: Preset;
  custom: boolean;
  /** Text in the form that could not be read as a parameter. */
  unread?: string;
};

type GameForm = {
  /** Changes `variant` in place. */
  fields(variant: Variant, presets: Preset[], redraw: () => void): HTMLElement;
  describe(parameters: Partial<Preset>): string;
};
