/** Never rounds a few to none, or nearly all to all. */
export function percent(count: number, total: number) {
  if (count === 0) return "0%";
  const rounded = Math.round((100 * count) / total);
  if (rounded === 0) return "<1%";
  return rounded === 100 && count < total ? ">99%" : `${rounded}%`;
}

export function duration(seconds: number) {
  const whole = Math.round(seconds);
  return whole < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** A time of day, with the date unless that is today. */
export function moment(time: number) {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? `Today, ${date.toLocaleTimeString()}`
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function fileSize(bytes: number) {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Such as `1:05.3`. */
export function clockTime(seconds: number) {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export const grouped = (count: number) => count.toLocaleString("en-GB");
