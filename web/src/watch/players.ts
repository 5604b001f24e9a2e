/** The players that there are to pick from. */
import { readSettings } from "../state/settings";

/** The player after or before one, going round at the ends. */
export function neighbour(agent: number | undefined, way: 1 | -1) {
  const { agents } = readSettings();
  return agent === undefined ? 0 : (agent + way + agents) % agents;
}
