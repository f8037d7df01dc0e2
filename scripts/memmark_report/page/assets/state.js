// What the user has chosen, and what follows from it. Rules run in the order they were given.

const state = {
    job: null,      // what is known of every process
    process: null,  // the open process's number
    run: null,      // its data
    space: null,
    point: null,     // the chosen point of the space
    base: null,      // the point that it is compared with, or null
    picking: false,  // whether the next choice completes a comparison
    view: null,      // the first and last time on the timeline
    measure: 'live',
    colourBy: 'site',
    tab: 'flame',
    callersFirst: true,
    wholeNames: false,
    query: '',
    theme: null,
    width: 0,
};
const rules = [];

/** Runs `action` whenever one of the state's `keys` changes. */
function watch(keys, action) { rules.push({keys, action}); }

/** Keeps state[name] computed from `keys`. */
function derive(name, keys, compute) {
    watch(keys, (changed) => {
        state[name] = compute();
        changed.add(name);
    });
}

function update(patch) {
    const changed = new Set(Object.keys(patch).filter((key) => state[key] !== patch[key]));
    Object.assign(state, patch);
    for (const {keys, action} of rules) {
        if (keys.some((key) => changed.has(key))) action(changed);
    }
}
