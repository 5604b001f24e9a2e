/** The pin is stored beside its level, so that it outlasts a reload. */
import { keep, session } from "../state/autosave";
import { describe, notify } from "../state/notices";
import { pinStore } from "../store/beside";
import { type Pin, pin } from "./pin";

/** A starter joins the stored levels, so that its pin has somewhere to stay. */
export function storePin() {
  const [{ id }, kept] = [session.peek(), pin.peek()];
  if (!id) return kept && keep();
  pinStore.write(id, kept && JSON.stringify(kept)).catch((error) => {
    if (kept)
      notify("warning", "The pin is not stored", ["It will be gone after a reload.", describe(error)]);
  });
}

/** The pin of the level at hand, unless another level has opened meanwhile. */
export async function storedPin(): Promise<Pin | undefined> {
  const { id, writer } = session.peek();
  // If storage is blocked, the levels' own warning says so.
  const text = id && (await pinStore.read(id).catch(() => undefined));
  return text && session.peek().writer === writer ? JSON.parse(text) : undefined;
}
