import { dialog } from "./mode";
import { PasteDialog } from "./PasteBox";
import { ShareDialog } from "./ShareDialog";
import "./share.css";

export function LinkDialogs() {
  if (!dialog.value) return null;
  return dialog.value === "share" ? <ShareDialog /> : <PasteDialog />;
}
