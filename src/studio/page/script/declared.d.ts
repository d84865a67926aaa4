// The server makes this module from the library's declarations. `Setting` there explains each field.

import type { Request } from "./request.js";

type Keys<Holder> = Holder extends object ? keyof Holder : never;
type Within<Holder, Key> = Holder extends object ? Holder[Key & keyof Holder] : never;
type Source = Request["source"];
type Sheets = Within<Source, "patterns">;
type OwnSettings = Within<Source, "doodle" | "photo" | "chart"> | Within<Sheets, "set" | "puzzles">;

export type Name = (keyof Request | Keys<OwnSettings> | "word") & string;

export interface Declared {
  name: string;
  pointer: string;
  label: string;
  hint: string | null;
  topic: string;
  sources: string[];
  form: string | { number?: string; lengths?: string[]; shares?: string[] };
  count: "one" | "list" | "repeated";
  is_by_layer: boolean;
  choices: { name: string; help: string }[];
  unset: unknown;
  usual: unknown;
  excludes: string[];
  needs: string | null;
  idle_with: string[];
  idle_without: string[];
  is_rare: boolean;
  not_on_page: string | null;
}

export const DECLARED: Declared[];
