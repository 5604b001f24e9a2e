import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** Squares of white around the code, which readers need. */
const QUIET_ZONE = 4;

/** Black on white in either theme. The library is fetched when the first one shows. */
export function QrCode({ text }: { text: string }) {
  const drawing = useSignal<{ text: string; size: number; path: string } | "failed">();
  useEffect(() => {
    const draw = async () => {
      const { encode } = await import("uqr");
      // The least error correction makes the largest squares, and a screen has no smudges.
      const { size, data } = encode(text, { ecc: "L", border: QUIET_ZONE });
      const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
      drawing.value = { text, size, path: squares.join("") };
    };
    draw().catch(() => {
      drawing.value = "failed";
    });
  }, [text]);
  const drawn = drawing.value;
  if (drawn === "failed") return <p class="qr absent">The QR code could not be drawn.</p>;
  if (drawn?.text !== text) return <div class="qr" />;
  return (
    <svg class="qr" role="img" aria-label="QR code" viewBox={`0 0 ${drawn.size} ${drawn.size}`}>
      <path d={drawn.path} shape-rendering="crispEdges" />
    </svg>
  );
}
