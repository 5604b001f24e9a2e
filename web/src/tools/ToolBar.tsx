import { useComputed } from "@preact/signals";
import { Ellipsis, Menu } from "lucide-preact";
import { panel } from "../state/editor";
import { isTouch } from "../ui/screen";
import { ActionButton } from "./ActionButton";
import { ICONS } from "./icons";
import { MenuButton } from "./Menu";
import { MAIN_TOOLS, mainMenu, moreTools } from "./menus";
import { StockPalette } from "./StockPalette";
import { TypePalette } from "./TypePalette";

export function ToolBar() {
  const tool = useComputed(() => panel.value.tool).value;
  const OtherTool = MAIN_TOOLS.includes(tool) ? undefined : ICONS[tool];
  return (
    <div class="tools">
      <section class="island bar tool-bar" aria-label="Tools">
        {MAIN_TOOLS.map((id) => (
          <ActionButton key={id} id={id} look="tool" />
        ))}
        <MenuButton label="More tools" sections={moreTools} class={OtherTool ? "tool in-use" : "tool"}>
          {OtherTool ? <OtherTool /> : <Ellipsis />}
          <span>More</span>
        </MenuButton>
      </section>
      {(tool === "entity" || tool === "brush") && <TypePalette />}
      {tool === "stock" && <StockPalette />}
    </div>
  );
}

export function PlayBar() {
  return (
    <div class="island bar play-bar">
      <ActionButton id="play" />
      <ActionButton id="share" />
      <MenuButton label="Menu" sections={mainMenu} class="icon">
        <Menu />
      </MenuButton>
    </div>
  );
}

export function HistoryBar() {
  return (
    <div class="island bar history-bar">
      <ActionButton id="undo" look="icon" />
      <ActionButton id="redo" look="icon" />
      <ActionButton id="palette" look="icon" />
    </div>
  );
}

export function Hint() {
  return <p class="hint">{useComputed(() => (isTouch.value ? touchHint() : panel.value.hint))}</p>;
}

/** The editor's hints speak of clicks, and until the view is touched it assumes a mouse. */
function touchHint() {
  const { hint } = panel.value;
  if (hint.startsWith("Click or drag to select"))
    return "Tap to select · Drag to orbit · Two fingers pan and zoom";
  return hint.replace(/\bClick\b/g, "Tap").replace(/\bclick\b/g, "tap");
}
