// A table that is sorted by its headings, and shows one page at a time so that any number of rows stays quick.

const PRINTED_ROWS = 100;
const COLLATOR = new Intl.Collator("en", { numeric: true });

class Table {
  /**
   * A column has a `title`, a `meaning`, a row's value as `key`, and what to show as `cell`. It sorts from high to low
   * first unless it is `ascending`. One column is the `heading` of each row, and is what the keyboard reaches.
   */
  constructor(frame, { pageRows, onChoose }) {
    Object.assign(this, { frame, pageRows, onChoose });
    this.head = element("tr", {});
    this.body = element("tbody", {});
    this.range = element("span", { ariaLive: "polite" });
    this.previous = element("button", { onclick: () => this.turnTo(this.start - pageRows) }, "Previous");
    this.next = element("button", { onclick: () => this.turnTo(this.start + pageRows) }, "Next");
    this.pager = element("div", { className: "pager" }, this.previous, this.range, this.next);
    fill(frame, element("table", {}, element("thead", {}, this.head), this.body), this.pager);
    addEventListener("beforeprint", () => this.rows && this.render(0, PRINTED_ROWS));
    addEventListener("afterprint", () => this.rows && this.turnTo(this.start));
  }

  /** Columns for which no row has a value are left out. */
  show(columns, rows) {
    this.columns = columns.filter(column => column.heading || rows.some(row => column.key(row) != null));
    this.rows = [...rows];
    this.sorted = null;
    fill(this.head, ...this.columns.map(column => element("th", { scope: "col", className: column.heading ? "heading" : "" },
      element("button", { title: column.meaning ?? "", onclick: () => this.sortBy(column) }, column.title))));
    this.turnTo(0);
  }

  /** Rows with no value come last in either direction. */
  sortBy(column) {
    this.direction = this.sorted === column ? -this.direction : column.ascending ? 1 : -1;
    this.sorted = column;
    this.rows.sort((first, second) => {
      const [a, b] = [column.key(first), column.key(second)];
      if (a == null || b == null) {
        return (a == null) - (b == null);
      }
      return this.direction * (typeof a === "string" ? COLLATOR.compare(a, b) : a - b);
    });
    this.columns.forEach((each, index) => (
      this.head.cells[index].ariaSort = each !== column ? null : this.direction > 0 ? "ascending" : "descending"));
    this.turnTo(0);
  }

  /** A short last page keeps the table's height, so that what is under the pointer stays there. */
  turnTo(start) {
    this.frame.style.minHeight = start > 0 ? `${this.frame.offsetHeight}px` : "";
    this.start = start;
    this.render(start, this.pageRows);
  }

  render(start, count) {
    this.visible = this.rows.slice(start, start + count);
    fill(this.body, ...this.visible.map(row => this.line(row)));
    const [first, last, all] = [start + 1, start + this.visible.length, this.rows.length].map(number => number.toLocaleString("en"));
    this.range.textContent = this.rows.length ? `${first}–${last} of ${all}` : "Nothing matches.";
    this.previous.disabled = start === 0;
    this.next.disabled = start + count >= this.rows.length;
    this.pager.hidden = this.rows.length > 0 && this.rows.length <= count;
    this.highlight();
  }

  line(row) {
    const cells = this.columns.map(column => {
      const content = column.cell(row);
      const cell = column.heading
        ? element("td", { className: "heading" }, this.onChoose ? element("button", {}, content) : content)
        : element("td", {}, content);
      cell.dataset.title = column.title;
      return cell;
    });
    return element("tr", this.onChoose ? { className: "choice", onclick: () => this.onChoose(row) } : {}, ...cells);
  }

  /** Marks a row, or none, and turns to its page. */
  mark(row) {
    this.marked = row;
    const index = this.rows.indexOf(row);
    if (index >= 0 && !this.visible.includes(row)) {
      this.turnTo(index - (index % this.pageRows));
    }
    this.highlight();
  }

  highlight() {
    this.visible.forEach((row, index) => (this.body.rows[index].ariaCurrent = row === this.marked ? "true" : null));
  }
}
