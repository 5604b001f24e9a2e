/** Which of the lab's tools is open. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { registerActions } from "../state/actions";
import { describe, notify } from "../state/notices";
import { showTab } from "../state/side";
import { type LabTool, TOOLS } from "./catalogue";

export const opened = signal<LabTool & { Content: ComponentType }>();

export async function openTool(id: string) {
  const tool = TOOLS.find((each) => each.id === id);
  if (!tool) return;
  try {
    opened.value = { ...tool, Content: await tool.load() };
    showTab("lab");
  } catch (error) {
    notify("error", `Could not load ${tool.label}`, [describe(error)]);
  }
}

export function closeTool() {
  opened.value = undefined;
}

registerActions(
  TOOLS.map(({ id, label, purpose, icon }) => ({
    id: `lab_${id}`,
    group: "lab",
    label,
    tooltip: purpose,
    icon,
    run: () => openTool(id),
  })),
);
