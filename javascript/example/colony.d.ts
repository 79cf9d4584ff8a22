/** What your module's `loop` is given on each tick. */
export interface Colony {
  /** A room's scents by name, as `Memory` has them. It is empty for a room that carries none. */
  scents(room: string): Partial<Record<string, number>>;
  /** Adds to a scent, or takes from it. Gives the console's answer. */
  lay(room: string, signal: string, amount: number): string;
  /** Any command of `ants`. Gives its answer as plain text, which starts with "Nothing was done" if it is refused. */
  command(name: string, ...values: unknown[]): string;
}
