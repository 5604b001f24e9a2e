import { Check, X } from "lucide-preact";
import { grouped } from "../panel/format";

/** Characters in the largest QR code. */
export const QR_CAPACITY = 2_953;
/** Characters in a Discord message. */
export const MESSAGE = 2_000;
const PLACES: [place: string, longest: number][] = [
  ["a Discord message", MESSAGE],
  ["a QR code", QR_CAPACITY],
];

/** A link's length, and where it fits. */
export function Fit({ length }: { length: number }) {
  return (
    <ul class="fit" aria-label="Where it fits">
      <li>
        <b>{grouped(length)} characters</b>
      </li>
      {PLACES.map(([place, longest]) =>
        length <= longest ? (
          <li key={place}>
            <Check /> Fits {place}
          </li>
        ) : (
          <li key={place} class="danger" title={`It takes ${grouped(longest)} characters`}>
            <X /> Too long for {place}
          </li>
        ),
      )}
    </ul>
  );
}
