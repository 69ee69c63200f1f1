// Made by: python -m tools.javascript_types

declare namespace Server {
  type Message = NewGame | Mouse | NextRound;
  type Reply = Failed | Refused | Undealt | Dealt | Cells | Counted | End | SoFar | Stored | Round | View | Judged;
  interface Catalogue {
    texts: Record<string, string>;
    plurals: Record<string, Plural>;
  }
  interface Cells {
    op: "cells";
    cells: Array<[number, string]>;
    start_ms: number | null;
    clicks: number;
  }
  interface Counted {
    op: "counted";
    label: string;
    count: number;
    marks: Array<CellMark>;
  }
  interface Dealt {
    op: "game";
    game: number;
    size: [number, number, number];
    note: string;
    timed: boolean;
  }
  interface DrillData {
    cellSize: number;
    types: Record<string, number>;
    positions: number;
    introduction: [string, string];
    once: boolean;
  }
  interface End {
    op: "end";
    replay: number;
    figures: Outcome;
    headline: string;
    lines: Array<[string, string, string]>;
    timed: boolean;
  }
  interface Failed {
    op: "error";
    message: string;
  }
  interface Judged {
    op: "answer";
    answer: Answer;
    tally: Array<[string, string, string]>;
    last: boolean;
    due: number;
    problem: string;
  }
  interface Mouse {
    op: "mouse";
    game: number;
    events: Array<[number, number, number, number]>;
  }
  interface MouseData {
    cellSize: number;
    types: Record<string, number>;
  }
  interface NewGame {
    op: "new";
    board?: "dealt" | "given" | "again" | "text" | "file";
    size?: [number, number, number];
    bbbv?: [number, number] | null;
    seed?: string;
    text?: string;
    file?: string;
    question_marks?: boolean;
    left_chord?: boolean;
    no_guess?: boolean;
    way?: string;
    efficiency?: number;
  }
  interface NextRound {
    op: "next";
    trainer?: boolean;
    left_chord?: boolean;
  }
  interface Pace {
    bbbv: number;
    result: "won" | "lost" | "unfinished";
    end_ms: number;
    clicks: Clicks;
  }
  interface PlayData {
    cellSize: number;
    types: Record<string, number>;
    levels: Array<[string, [number, number, number]]>;
    ways: Array<[string, string]>;
    chosen: Chosen;
    mostFileBytes: number;
  }
  interface Refused {
    op: "refused";
    message: string;
  }
  interface Round {
    op: "round";
    game: number;
    view: Array<string>;
    mines: number;
    marks: Array<CellMark>;
    task: string;
    round: number;
    of: number;
  }
  interface SoFar {
    op: "sitting";
    boards: string;
    games: number;
    wins: number;
    win_rate: number;
    best_s: number | null;
    ao5_s: number | null;
    times_s: Array<number>;
    timed: boolean;
    best_ioe: number | null;
  }
  interface Stored {
    op: "stored";
    replay: number;
    id: string | null;
    best: Best | null;
    error: string | null;
  }
  interface Undealt {
    op: "undealt";
    message: string;
  }
  interface View {
    op: "view";
    view: Array<string>;
    marks: Array<CellMark>;
    remark: string;
  }
  interface ViewerData {
    run: Frames;
    ghost: GhostOnBoard | GhostElsewhere | null;
    kinds: Array<Kind>;
    ending: Ending;
    chances: Chances;
    position: PositionForm;
    timings: Array<ButtonTiming>;
    at_s: number | null;
    hindsight: Hindsight | string | null;
  }
  interface Answer {
    right: boolean;
    headline: string;
    sentence: string;
    lines: Array<[string, string, string]>;
    marks: Array<CellMark>;
    ms: number | null;
    lesson: string;
    original_ms: number | null;
    address: string | null;
  }
  interface Best {
    time_s: number;
    previous_s: number | null;
  }
  interface ButtonTiming {
    right_down: number;
    left_down: number;
    chord: number;
    left_up: number | null;
    right_up: number | null;
  }
  interface CellMark {
    look: string;
    box: [number, number, number, number];
    text: string;
  }
  interface Chances {
    steps: ChanceSteps;
    changes: ChanceChanges;
    percents: Array<number>;
  }
  interface Chosen {
    size?: [number, number, number];
    bbbv?: [number, number];
    seed?: string;
    board?: "given";
    left_chord?: boolean;
    question_marks?: boolean;
    no_guess?: boolean;
    way?: string;
    efficiency?: number;
  }
  interface Clicks {
    t_ms: Array<number>;
    cell: Array<number>;
    bbbv_solved: Array<number>;
    clicks: Array<number>;
    clicks_effective: Array<number>;
    flags: Array<number>;
    one_five_clicks?: Array<number>;
  }
  interface Ending {
    title: string;
    text: string;
    rings: Array<Ring>;
    risk: string | null;
  }
  interface Frames {
    bbbv: number;
    result: "won" | "lost" | "unfinished";
    end_ms: number;
    clicks: Clicks;
    width: number;
    height: number;
    mines: Array<number>;
    start_ms: number;
    steps_per_cell: number;
    pointer: Pointer;
    buttons: Buttons;
    changes: Changes;
    looks: string;
  }
  interface GhostElsewhere {
    bbbv: number;
    result: "won" | "lost" | "unfinished";
    end_ms: number;
    clicks: Clicks;
    same_board: boolean;
    gaps: Gaps;
  }
  interface GhostOnBoard {
    bbbv: number;
    result: "won" | "lost" | "unfinished";
    end_ms: number;
    clicks: Clicks;
    same_board: boolean;
    gaps: Gaps;
    width: number;
    height: number;
    mines: Array<number>;
    start_ms: number;
    steps_per_cell: number;
    pointer: Pointer;
    buttons: Buttons;
    changes: Changes;
    looks: string;
  }
  interface Hindsight {
    lines: Array<[string, string, string]>;
    note: string;
    lost: Array<Mark>;
    plan: Plan | null;
  }
  interface Kind {
    key: string;
    label: string;
    colour: string;
    shape: "diamond" | "cross" | "dot" | "bar" | "triangle" | "square";
    marks: Array<Mark>;
    pending?: boolean;
  }
  interface Outcome {
    result: "won" | "lost" | "unfinished";
    time_s: number;
    clicks: number;
  }
  interface Plural {
    forms: Array<string>;
    form_of: Array<number>;
  }
  interface PositionForm {
    head: string;
    letters: Record<string, string>;
  }
  interface Buttons {
    t_ms: Array<number>;
    held: Array<number>;
    pressed: Array<number>;
  }
  interface ChanceChanges {
    clicks: Array<number>;
    cell: Array<number>;
  }
  interface ChanceSteps {
    clicks: Array<number>;
    elsewhere: Array<number>;
  }
  interface Changes {
    click: Array<number>;
    cell: Array<number>;
  }
  interface Gaps {
    t_ms: Array<number>;
    behind_ms: Array<number | null>;
    drift: Array<number>;
  }
  interface Mark {
    t_ms: number;
    text: string;
    end_ms?: number;
    click?: number;
    rings?: Array<Ring>;
    better?: Better;
  }
  interface Plan {
    run: Frames;
    steps: Array<Step>;
    texts: Array<string>;
  }
  interface Pointer {
    t_ms: Array<number>;
    x: Array<number>;
    y: Array<number>;
  }
  interface Ring {
    cell: number;
    name: string;
    role: "played" | "safer" | "misflagged";
  }
  interface Better {
    steps: Array<Step>;
    opens: Array<number>;
    looks: string;
  }
  interface Step {
    type: "left" | "right" | "chord";
    cell: number;
  }
}
