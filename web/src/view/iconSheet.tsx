/** Draws the entity icons into one sheet for the view. */
import { render } from "preact";
import type { LevelInfo } from "../state/level";
import { EMBLEMS, EntityIcon, START } from "../ui/EntityIcon";

const ICON_TEXELS = 64;
/** The sheet stays within the texture size that every device has. Further types share the last icon. */
const MOST_TYPES = 1000;

export async function drawIconSheet(types: LevelInfo["types"]) {
  const fixed: LevelInfo["types"] = [START, ...EMBLEMS].map((name) => [name, null]);
  const icons: LevelInfo["types"] = [...fixed, ...types.slice(0, MOST_TYPES), ["any other", null]];
  const columns = Math.ceil(Math.sqrt(icons.length));
  const side = columns * ICON_TEXELS;
  const holder = document.createElement("div");
  render(
    <svg width={side} height={side} aria-hidden="true">
      {icons.map(([type, color], index) => (
        <EntityIcon
          key={type}
          type={type}
          color={color}
          size={ICON_TEXELS}
          x={(index % columns) * ICON_TEXELS}
          y={Math.floor(index / columns) * ICON_TEXELS}
        />
      ))}
    </svg>,
    holder,
  );
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(holder.firstChild as Node))}`;
  await image.decode();

  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no 2D canvas for the icons");
  context.drawImage(image, 0, 0);
  const pixels = new Uint8Array(context.getImageData(0, 0, side, side).data.buffer);
  return { names: icons.map(([type]) => type), columns, pixels };
}
