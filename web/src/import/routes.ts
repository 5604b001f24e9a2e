/** Where files that are not levels go, when they are opened or dropped. */

/** Takes the files that it knows by their content, and gives back the rest. It reports its own errors. */
export type Route = (files: File[]) => Promise<File[]>;

const routes: Route[] = [];

/** Routes are asked in the order of their registering, before any file is read as a level. */
export function registerRoute(route: Route) {
  routes.push(route);
}

/** The files that no route took. */
export async function unrouted(files: File[]) {
  let left = files;
  for (const route of routes) if (left.length > 0) left = await route(left);
  return left;
}
