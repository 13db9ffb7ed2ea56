/** Where an item stands in a line. An item needs one place for each line that it can be in at the same time. */
export class Place<Item> {
  line: Line<Item> | null = null;
  ahead: Place<Item> | null = null;
  behind: Place<Item> | null = null;

  constructor(readonly item: Item) {}

  leave(): void {
    const { line, ahead, behind } = this;
    if (!line) return;
    if (ahead) ahead.behind = behind;
    else line.first = behind;
    if (behind) behind.ahead = ahead;
    else line.last = ahead;
    this.line = this.ahead = this.behind = null;
  }
}

/** A waiting line. Joining, leaving and looking at either end cost the same however long it is. */
export class Line<Item> {
  first: Place<Item> | null = null;
  last: Place<Item> | null = null;

  /** Keeps its place if it is in this line already. */
  join(place: Place<Item>): void {
    if (place.line !== this) this.moveToEnd(place);
  }

  moveToEnd(place: Place<Item>): void {
    place.leave();
    place.line = this;
    place.ahead = this.last;
    if (this.last) this.last.behind = place;
    else this.first = place;
    this.last = place;
  }
}
