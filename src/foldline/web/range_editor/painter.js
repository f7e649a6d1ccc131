// The grid and its tools. A stroke shows at once, and lies over the server's weights until it has landed there.
const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const EMPTY = { weights: Array(1326).fill(0), combos: 0, share: 0, warnings: [], blocked: [], classes: [] };

const template = `
<div class="range-editor" @keydown="shortcut">
  <div class="range-main">
    <div class="range-bar">
      <div class="range-count" role="status" :class="{stale}">
        <span data-figure="Combos"><strong>{{ count(sheet.combos) }}</strong> combos</span>
        <span data-figure="Share"><strong>{{ (100 * sheet.share).toFixed(1) }}%</strong> of hands</span>
      </div>
      <div class="flex no-wrap">
        <q-btn flat dense icon="undo" aria-label="Undo" title="Undo" :disable="!past" @click="$emit('undo')" />
        <q-btn flat dense icon="redo" aria-label="Redo" title="Redo" :disable="!future" @click="$emit('redo')" />
        <q-btn flat dense label="Clear" padding="4px 8px" @click="$emit('clear')" />
      </div>
    </div>
    <div v-if="stale" class="range-stopped" role="status">Correct the text, or undo, to paint again.</div>
    <div v-for="warning in sheet.warnings" class="muted">{{ warning }}</div>
    <div ref="grid" class="range-grid" :class="{stale}" role="group"
         aria-label="Hands. Arrow keys move, and space paints or erases."
         @pointerdown="press" @pointermove="drag" @pointerup="release" @pointercancel="release"
         data-arrows @contextmenu.prevent>
      <button v-for="(cell, at) in grid" type="button" :data-cell="names[at]" :tabindex="at === cursor ? 0 : -1"
              :class="{pocket: at % 14 === 0, cursor: at === cursor, dead: !live[at].length, dim: cell.dim}"
              :style="{'--fill': 100 * cell.weight + '%'}" :aria-pressed="cell.weight > 0"
              :aria-label="names[at] + ' ' + percent(cell.weight) + (cell.uneven ? ', suits differ' : '')"
              @focus="cursor = at" @click="$event.detail || toggle(live[at])">
        {{ names[at] }}
        <small v-if="cell.weight && cell.weight < 1">{{ cell.part ?? percent(cell.weight) }}</small>
      </button>
    </div>
    <div class="muted">Drag to paint. Start on a cell at {{ brush }}% to erase.</div>
  </div>
  <div class="range-side">
    <section class="range-panel">
      <label class="range-slider"><span class="card-title">Weight</span>
        <input type="range" min="1" max="100" v-model.number="brush" aria-label="Weight"><b>{{ brush }}%</b>
      </label>
      <div class="range-presets">
        <button v-for="preset in [25, 50, 75, 100]" type="button" :aria-pressed="brush === preset"
                @click="brush = preset">{{ preset }}%</button>
      </div>
      <label class="range-slider" :title="'By ' + ranking"><span class="card-title">Top</span>
        <input type="range" min="0" max="100" step="0.5" :value="top" aria-label="Top percent of hands"
               @input="slide" @blur="slid = null"><b>{{ top }}%</b>
      </label>
    </section>
    <section class="range-panel">
      <div class="range-bar">
        <span class="card-title">Suits of <span class="range-hand">{{ names[cursor] }}</span></span>
        <q-toggle dense size="sm" v-model="choosing" label="Select without painting" class="muted" />
      </div>
      <div class="range-suits">
        <button v-for="combo in cells[cursor]" type="button" :data-combo="hands[combo]" :disabled="blocked.has(combo)"
                :aria-label="hands[combo] + ' ' + percent(weights[combo])" :aria-pressed="weights[combo] > 0"
                @click="toggle([combo])">
          <span v-for="card in hands[combo].match(/../g)" :class="'suit-' + card[1]">{{ face(card) }}</span>
          <small>{{ blocked.has(combo) ? "blocked" : percent(weights[combo]) }}</small>
        </button>
      </div>
    </section>
    <slot />
  </div>
  <section class="range-panel range-classes" :class="{stale}">
    <span class="card-title">Hand classes</span>
    <div v-if="!sheet.classes.length" class="muted">With a board, count and filter the range by made hand and draw.</div>
    <template v-else>
      <div>
        <label v-for="(row, at) in sheet.classes" :data-class="row.name" :style="{'--fill': 100 * row.share + '%'}"
               :class="{absent: !row.combos, first: row.draw && !sheet.classes[at - 1].draw}">
          <input type="checkbox" :value="row.name" v-model="ticked"><span>{{ row.name }}</span>
          <b>{{ count(row.combos) }}</b><small>{{ (100 * row.share).toFixed(1) }}%</small>
        </label>
      </div>
      <div class="range-presets">
        <button type="button" :disabled="!chosen.size" @click="keep">Keep only</button>
        <button type="button" :disabled="!chosen.size" @click="apply([...chosen], 0)">Remove</button>
        <button type="button" :disabled="!chosen.size" @click="apply([...chosen], brush / 100)">Paint</button>
      </div>
    </template>
  </section>
</div>`;

export default {
  template,
  props: {
    names: Array,
    cells: Array,
    hands: Array,
    ranking: String,
    sheet: { type: Object, default: () => EMPTY },
    landed: { type: Number, default: 0 },
    stale: Boolean,
    past: Number,
    future: Number,
  },
  emits: ["paint", "top", "clear", "undo", "redo"],
  data: () => ({ brush: 100, cursor: 1, choosing: false, slid: null, ticked: [], strokes: [], stroke: null, sent: 0 }),
  computed: {
    blocked() {
      return new Set(this.sheet.blocked);
    },
    live() {
      return this.cells.map((cell) => cell.filter((combo) => !this.blocked.has(combo)));
    },
    chosen() {
      return new Set(this.sheet.classes.filter((row) => this.ticked.includes(row.name)).flatMap((row) => row.members));
    },
    weights() {
      const weights = [...this.sheet.weights];
      for (const stroke of [...this.strokes, this.stroke]) {
        stroke?.combos.forEach((combo) => (weights[combo] = stroke.weight));
      }
      return weights;
    },
    grid() {
      return this.live.map((combos) => {
        const weights = combos.map((combo) => this.weights[combo]);
        return {
          weight: weights.reduce((sum, weight) => sum + weight, 0) / (weights.length || 1),
          uneven: new Set(weights).size > 1,
          part: weights.every(Number.isInteger) ? `${weights.filter(Boolean).length}/${weights.length}` : null,
          dim: this.chosen.size > 0 && !combos.some((combo) => this.chosen.has(combo)),
        };
      });
    },
    top() {
      return this.slid ?? Math.round(200 * this.sheet.share) / 2;
    },
  },
  watch: {
    landed(number) {
      this.strokes = this.strokes.filter((stroke) => stroke.number > number);
    },
  },
  methods: {
    count: (combos) => (combos > 0 && combos < 0.01 ? "<0.01" : combos.toLocaleString("en-GB", { maximumFractionDigits: 2 })),
    face: (card) => card[0] + SIGNS[card[1]],
    percent(weight) {
      if (weight > 0 && weight < 0.005) return "<1%";
      return weight >= 0.995 && weight < 1 ? ">99%" : Math.round(100 * weight) + "%";
    },
    // Hands that already have the brush's weight are erased. Any others take it.
    weightFor(combos) {
      const weight = this.brush / 100;
      return combos.every((combo) => this.weights[combo] === weight) ? 0 : weight;
    },
    commit(combos, weight) {
      if (this.stale || combos.every((combo) => this.weights[combo] === weight && !this.blocked.has(combo))) return;
      const stroke = { combos: [...new Set(combos)], weight, number: ++this.sent };
      this.strokes.push(stroke);
      this.$emit("paint", stroke);
    },
    toggle(combos) {
      this.commit(combos, this.weightFor(combos));
    },
    apply(combos, weight) {
      this.commit(combos, weight);
      this.ticked = [];
    },
    keep() {
      this.apply(this.cells.flat().filter((combo) => !this.chosen.has(combo)), 0);
    },
    slide(event) {
      this.slid = Number(event.target.value);
      this.$emit("top", this.slid);
    },
    cellAt(x, y) {
      const box = this.$refs.grid.getBoundingClientRect();
      const row = Math.floor((13 * (y - box.top)) / box.height);
      const column = Math.floor((13 * (x - box.left)) / box.width);
      return row < 0 || row > 12 || column < 0 || column > 12 ? null : 13 * row + column;
    },
    focus(at) {
      this.cursor = at;
      this.$refs.grid.children[at].focus({ preventScroll: true });
    },
    press(event) {
      const at = this.cellAt(event.clientX, event.clientY);
      if (at === null || !event.isPrimary) return;
      this.focus(at);
      if (this.choosing || this.stale || event.button || event.shiftKey) return;
      this.$refs.grid.setPointerCapture(event.pointerId);
      const combos = [...this.live[at]];
      this.stroke = { combos, weight: this.weightFor(combos), x: event.clientX, y: event.clientY };
    },
    drag({ clientX: x, clientY: y, isPrimary }) {
      const stroke = this.stroke;
      if (!stroke || !isPrimary) return;
      // A quick hand reports few points, so the line between them is walked.
      const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / 8);
      for (let step = 1; step <= steps; step++) {
        const at = this.cellAt(stroke.x + ((x - stroke.x) * step) / steps, stroke.y + ((y - stroke.y) * step) / steps);
        if (at === null || at === this.cursor) continue;
        this.cursor = at;
        stroke.combos.push(...this.live[at]);
      }
      Object.assign(stroke, { x, y });
    },
    release(event) {
      const stroke = this.stroke;
      if (!stroke || !event.isPrimary) return;
      this.stroke = null;
      this.commit(stroke.combos, stroke.weight);
      this.focus(this.cursor);
    },
    shortcut(event) {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      if (event.target.closest(".q-field")) return;
      event.preventDefault();
      this.$emit(event.shiftKey ? "redo" : "undo");
    },
  },
};
