/** `stem`, or else the first of `stem 2`, `stem 3`… that is not taken. */
export function freshName(stem: string, taken: { name: string }[]) {
  const isTaken = (name: string) => taken.some((other) => other.name === name);
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem} ${number}`;
  return name;
}
