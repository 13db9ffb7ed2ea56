/** An item needs one link for each list that it can be in at the same time. */
export class Link<Item> {
  list: LinkedList<Item> | null = null;
  ahead: Link<Item> | null = null;
  behind: Link<Item> | null = null;

  constructor(readonly item: Item) {}

  leave(): void {
    const { list, ahead, behind } = this;
    if (!list) return;
    if (ahead) ahead.behind = behind;
    else list.first = behind;
    if (behind) behind.ahead = ahead;
    else list.last = ahead;
    this.list = this.ahead = this.behind = null;
  }
}

/** Joining, leaving and looking at either end cost the same however long it is. */
export class LinkedList<Item> {
  first: Link<Item> | null = null;
  last: Link<Item> | null = null;

  /** A link that is in this list already stays where it is. */
  join(link: Link<Item>): void {
    if (link.list !== this) this.moveToEnd(link);
  }

  moveToEnd(link: Link<Item>): void {
    link.leave();
    link.list = this;
    link.ahead = this.last;
    if (this.last) this.last.behind = link;
    else this.first = link;
    this.last = link;
  }
}
