import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class="icon small"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
