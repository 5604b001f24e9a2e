import { type FieldProps, Labelled } from "./Labelled";
import { useEntry } from "./useEntry";

interface Props extends FieldProps {
  value: string;
  placeholder?: string;
  multiline?: boolean;
  /** Refuses by throwing. */
  onCommit(text: string): void;
}

export function TextField({ value, placeholder, multiline, onCommit, ...field }: Props) {
  const { props, refusal, refusalId } = useEntry(value, onCommit);
  const shared = { ...props, placeholder, disabled: field.disabled };
  return (
    <Labelled {...field} refusal={refusal} refusalId={refusalId}>
      {(id) =>
        multiline ? <textarea id={id} rows={4} {...shared} /> : <input id={id} type="text" {...shared} />
      }
    </Labelled>
  );
}
