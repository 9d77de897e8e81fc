// The roller's share in the dice. Before a roll is sent, this device keeps the commitment, the dice and a
// nonce of its own. When the result comes, it raises an alarm unless the faces follow from exactly those.
"use strict";

(() => {
  const KEPT = "dicekeeper.roll";
  const words = document.getElementById("announcer").dataset;
  const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const fromHex = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));
  const recall = () => JSON.parse(sessionStorage.getItem(KEPT));

  function deriveFaces(seed, nonce, dice) {
    let [block, bytes] = [0, []];
    return dice.map((size) => {
      for (;;) {
        if (!bytes.length) bytes = hmacSha256(fromHex(seed), new TextEncoder().encode(`${block++}:${dice}:${nonce}`));
        const byte = bytes.shift();
        if (byte < 256 - (256 % size)) return (byte % size) + 1;
      }
    });
  }

  function declaredDice(form, button) {
    const people = form.elements["people:number"];
    if (button?.dataset.dice) return button.dataset.dice.split(",").map(Number);
    if (people) return [Number(people.value.normalize("NFKC").replace(/\s/g, "")) < 11 ? 6 : 10];
    if (form.elements.die) return [Number(form.elements.die.value)];
    return Array.from(form.querySelectorAll("[data-die]:checked"), (box) => Number(box.dataset.die));
  }

  async function promise(form, dice) {
    const key = `${form.elements._key.value}:${form.elements._form.value}`;
    const [earlier, typed] = [recall(), form.elements.nonce.value];
    // A retry may get the answer to the first try, so it must keep the same promise.
    if (earlier?.key === key && String(earlier.dice) === String(dice)) return earlier;
    if (typed.trim()) return { key, dice, nonce: typed, commitment: form.elements.commitment.value };
    // Asked for afresh, since this seat may have rolled elsewhere. The nonce is drawn only after that.
    const answer = await fetch(`${form.dataset.rolls}/commitment`, { cache: "no-store" }).catch(() => null);
    const commitment = answer?.ok ? await answer.text() : form.elements.commitment.value;
    return { key, dice, commitment, nonce: toHex(crypto.getRandomValues(new Uint8Array(16))) };
  }

  const ready = new WeakSet();
  const busy = new WeakSet();
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    if (!form.dataset.rolls || form.elements["faces:faces"]?.value.trim() || ready.delete(form)) return;
    event.preventDefault();
    if (busy.has(form)) return;
    busy.add(form);
    try {
      const kept = await promise(form, declaredDice(form, button));
      sessionStorage.setItem(KEPT, JSON.stringify(kept));
      form.elements["_device:json"].value = JSON.stringify({ nonce: kept.nonce, commitment: kept.commitment });
    } catch {
      // With storage switched off nothing can be kept. The roll goes on, and its proof says who drew the nonce.
    }
    // A form cannot be sent again from inside its own submit event.
    setTimeout(() => {
      busy.delete(form);
      ready.add(form);
      if (form.requestSubmit) return form.requestSubmit(button);
      (button ?? form.querySelector("button")).click();
    });
  });

  function report(place, className, role, text) {
    const line = Object.assign(document.createElement("p"), { className, textContent: text, id: "device-check" });
    line.setAttribute("role", role);
    line.setAttribute("data-keep", "");
    place.before(line);
  }

  function holds(kept, shown, thrown) {
    const throws = JSON.parse(shown.dataset.throws);
    const before = throws.filter((one) => one.n < thrown.n).flatMap((one) => one.dice).length;
    const drawn = [...shown.querySelectorAll("[data-size]")].slice(before, before + thrown.dice.length);
    return (
      thrown.proof?.nonce === kept.nonce &&
      toHex(sha256(fromHex(thrown.proof.seed))) === kept.commitment &&
      String(drawn.map((die) => die.dataset.size)) === String(kept.dice) &&
      String(drawn.map((die) => die.querySelector("text").textContent)) === String(deriveFaces(thrown.proof.seed, kept.nonce, kept.dice))
    );
  }

  function checkResult() {
    const kept = recall();
    if (!kept) return;
    sessionStorage.removeItem(KEPT);
    const n = Number(new URLSearchParams(location.search).get("rolled"));
    for (const shown of document.querySelectorAll("[data-throws]")) {
      const thrown = JSON.parse(shown.dataset.throws).find((one) => one.n === n || one.proof?.nonce === kept.nonce && one.proof.commitment === kept.commitment);
      if (!thrown) continue;
      let sound = false;
      try {
        sound = holds(kept, shown, thrown);
      } catch {
        // A proof that cannot even be read is no proof.
      }
      if (sound) return report(shown, "checked", "status", words.sound);
      return report(shown, "refusal", "alert", `${words.alarm} ${kept.commitment} / ${kept.nonce}`);
    }
    // A refusal says why nothing was rolled. Silence could be a lost connection, or a roll that was withheld.
    if (!document.querySelector(".refusal")) report(document.getElementById("main").firstChild, "notice", "alert", words.unanswered);
  }

  checkResult();
})();
