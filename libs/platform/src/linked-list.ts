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
    list.size--;
    this.list = this.ahead = this.behind = null;
  }
}

/**
 * Joining, leaving and looking at either end cost the same however long it is. Use it, and not a long-lived `Map` or
 * `Set`, for what comes and goes with each request: V8 keeps what has left those until its next full collection.
 */
export class LinkedList<Item> {
  size = 0;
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
    this.size++;
  }

  /** For an item that joins only once. */
  add(item: Item): Link<Item> {
    const link = new Link(item);
    this.moveToEnd(link);
    return link;
  }

  toArray(): Item[] {
    const items: Item[] = [];
    for (let link = this.first; link; link = link.behind) items.push(link.item);
    return items;
  }
}
