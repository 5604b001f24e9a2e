import { panel } from "../state/editor";

export function Inspector() {
  const { inspector } = panel.value;
  if (!inspector) return null;
  return (
    <section class="island inspector" aria-label="Inspector" style={{ top: "64px", left: "12px" }}>
      <h2>{inspector.title}</h2>
    </section>
  );
}
