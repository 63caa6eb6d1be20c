// Sends a reviser's decisions one after another, and can take them back.
import {call} from "./api.js";
import {$, t} from "./dom.js";
import {lang} from "./language.js";
import {announce, attempt, dismiss} from "./notice.js";
import {drafts} from "./saved.js";

export class Decisions {
  settled = Promise.resolve();
  done = [];  // for each decision, its row and what undoes it

  constructor(id, signal, answered) {
    Object.assign(this, {id, signal, answered});
    $("#undo").disabled = true;
  }

  correction(row, texts) {
    return {body: {texts}, undo: {texts: Object.fromEntries(Object.keys(texts).map(side => [side, row[side]]))}};
  }

  toggling(finding) {
    const body = accepted => ({accept: {[finding.mark]: accepted}});
    return finding && {body: body(!finding.accepted), undo: body(finding.accepted)};
  }

  async send(number, body) {
    const answer = await call("PATCH", `reviews/${this.id}/rows/${number}?lang=${lang}`, body);
    for (const [side, text] of Object.entries(body.texts ?? {})) {
      if (drafts.get(this.id, number, side) === text) drafts.remove(this.id, number, side);
    }
    if (this.signal.aborted) return;
    const [row] = answer.rows, open = row.findings.filter(finding => !finding.accepted);
    dismiss();
    announce([t(row.verdict), ...open.map(finding => finding.message)].join(". "));
    this.answered(answer);
  }

  /** Says whether the work succeeded. */
  queue(work) {
    return this.settled = this.settled.then(async () => {
      const succeeded = await attempt(work, t("That was not saved"));
      if (!this.signal.aborted) $("#undo").disabled = !this.done.length;
      return succeeded;
    });
  }

  make(number, decide) {
    return this.queue(async () => {
      const decision = decide();
      if (!decision) return;
      await this.send(number, decision.body);
      this.done.push([number, decision.undo]);
    });
  }

  /** Returns the number of the row that it changed. */
  async undo() {
    let last;
    await this.queue(async () => {
      if (!(last = this.done.pop())) return;
      await this.send(...last).catch(error => {
        if (error.status !== 409) this.done.push(last);
        throw error;
      });
    });
    return last?.[0];
  }

  /** Those that a reload or a stopped server left unsent. */
  saveDrafts() {
    return this.queue(async () => {
      for (const [number, side] of drafts.all(this.id)) {
        await this.send(number, {texts: {[side]: drafts.get(this.id, number, side)}});
      }
    });
  }
}
