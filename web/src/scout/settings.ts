/** The budget, the prices and the knowledge table. They are the level's, so changing them is an edit. */
import type { HabitChange, Prices, Setting } from "../../generated/inputs.js";
import { setup } from "../state/editor";
import { configure } from "../state/settings";

function change(changed: Partial<Omit<Extract<Setting, { type: "scouting" }>, "type">>) {
  const { budget_ms, scout } = setup.peek().scouting;
  configure({ type: "scouting", budget_ms, scout, ...changed });
}

export const setBudget = (budget_ms: number) => change({ budget_ms });

/** Without prices, they are the usual ones again. */
export function setPrices(prices?: Prices) {
  change({ scout: { ...setup.peek().scouting.scout, prices } });
}

/** Without a `habit`, the type's row is the usual one again. */
export function setHabit(type: string, habit?: HabitChange) {
  const { scout } = setup.peek().scouting;
  const rows = new Map(Object.entries(scout.knowledge ?? {}));
  if (habit) rows.set(type, { ...rows.get(type), ...habit });
  else rows.delete(type);
  change({ scout: { ...scout, knowledge: Object.fromEntries(rows) } });
}
