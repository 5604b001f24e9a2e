import { ChevronLeft } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { type LabTool, SHELVES, TOOLS } from "./catalogue";
import { closeTool, opened, openTool } from "./state";
import "./lab.css";

export function Lab() {
  const tool = opened.value;
  if (tool && !tool.isWide) {
    return (
      <div class="lab-tool">
        <ToolHeader {...tool} />
        <tool.Content />
      </div>
    );
  }
  return (
    <div class="lab">
      {SHELVES.map((shelf) => (
        <section key={shelf}>
          <h2>{shelf}</h2>
          {TOOLS.filter((each) => each.shelf === shelf).map((each) => (
            <Card key={each.id} {...each} />
          ))}
        </section>
      ))}
      {tool && (
        <Dialog title={tool.label} class="lab-wide" onClose={closeTool}>
          <tool.Content />
        </Dialog>
      )}
    </div>
  );
}

function Card({ id, label, purpose, icon: Icon }: LabTool) {
  return (
    <div class="lab-card">
      <Icon />
      <button
        type="button"
        id={`lab-${id}`}
        aria-describedby={`lab-${id}-purpose`}
        onClick={() => openTool(id)}
      >
        {label}
      </button>
      <span id={`lab-${id}-purpose`}>{purpose}</span>
    </div>
  );
}

function ToolHeader({ id, label }: LabTool) {
  const heading = useRef<HTMLHeadingElement>(null);
  // The card that had the focus is gone.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  const goBack = () => {
    closeTool();
    requestAnimationFrame(() => document.getElementById(`lab-${id}`)?.focus());
  };
  return (
    <header>
      <IconButton icon={ChevronLeft} label="All tools" onClick={goBack} />
      <h2 ref={heading} tabIndex={-1}>
        {label}
      </h2>
    </header>
  );
}
