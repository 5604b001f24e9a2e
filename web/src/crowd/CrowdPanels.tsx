import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { describe, notify } from "../state/notices";
import { IconButton } from "../ui/IconButton";
import { FilterFields } from "./FilterFields";
import { LookFields } from "./LookFields";
import { popover, showsFigures } from "./state";
import "./crowd.css";

/** The crowd's popovers and its dialog. */
export function CrowdPanels() {
  return (
    <>
      {popover.value === "look" && (
        <Popover title="Map options">
          <LookFields />
        </Popover>
      )}
      {popover.value === "filter" && (
        <Popover title="Filter">
          <FilterFields />
        </Popover>
      )}
      {showsFigures.value && <Figures />}
    </>
  );
}

/** It stays open while the view is turned, so that a choice can be seen from all sides. */
function Popover({ title, children }: { title: string; children: ComponentChildren }) {
  const ref = useRef<HTMLElement>(null);
  const opener = useRef(document.activeElement);
  useLayoutEffect(() => {
    ref.current?.focus({ preventScroll: true });
    // On a phone its button may be far below the view.
    if (scrollY > 0) scrollTo(0, 0);
  }, []);
  const close = () => {
    popover.value = undefined;
    if (opener.current instanceof HTMLElement) opener.current.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    event.preventDefault();
    close();
  };
  return (
    <section ref={ref} class="island crowd-popover" aria-label={title} tabIndex={-1} onKeyDown={onKeyDown}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </header>
      {children}
    </section>
  );
}

const loaded = signal<ComponentType>();

function Figures() {
  useEffect(() => {
    import("./FiguresDialog").then(
      ({ FiguresDialog }) => {
        loaded.value = FiguresDialog;
      },
      (error) => {
        showsFigures.value = false;
        notify("error", "The plots could not be loaded", [describe(error)]);
      },
    );
  }, []);
  const Loaded = loaded.value;
  return Loaded ? <Loaded /> : null;
}
