/** What the extras' worker does for the dungeon generator. */
import { generateDungeon } from "../../generated/footfall_extras.js";

export const dungeonJobs = { generateDungeon };
