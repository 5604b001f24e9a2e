/** The extras worker's jobs for frame costs and scouts. A worker serves one level. */
import { readRoute, ScoutPost } from "../../generated/footfall_extras.js";
import type { Orders } from "../../generated/inputs.js";

export type Place = [number, number, number];

const SLICE_MILLISECONDS = 50;

let post: ScoutPost;

const pictureOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "image/png" });

export const scoutJobs = {
  readRoute,

  openPost(level: string) {
    post = new ScoutPost(level);
  },

  /** Works for a moment, and gives the share that is done. */
  postSlice(step: "mapStep" | "fitStep" | "missionStep") {
    const end = performance.now() + SLICE_MILLISECONDS;
    for (;;) {
      const share = post[step]();
      if (share >= 1 || performance.now() > end) return share;
    }
  },

  estimatedCosts: () => post.estimated(),
  recordedCosts: (bytes: Uint8Array) => post.record(bytes),
  fittedPrices: () => post.fit(),

  /** Without a `yaw`, for the worst direction. */
  estimateFrame(at: Place, yaw?: number) {
    const frame = post.estimate(JSON.stringify(at), yaw);
    return { frame, picture: pictureOf(post.view(JSON.stringify(at), frame.yaw)) };
  },

  sendScout: (orders: Orders, route?: string) => post.send(JSON.stringify(orders), route),
  debriefScout: () => post.debrief(),
  dropPicture: (drop: number) => pictureOf(post.picture(drop)),
  scoutReport: (recorded?: Uint8Array) => new Blob([post.report(recorded)], { type: "text/html" }),
};
