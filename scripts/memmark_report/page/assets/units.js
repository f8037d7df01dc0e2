// Numbers as text. Sizes are in powers of 1,024, as in the text report.

const wholeNumbers = new Intl.NumberFormat('en-US');
const formatCount = (count) => wholeNumbers.format(count);
const counted = (count, noun) => `${formatCount(count)} ${noun}${Math.abs(count) === 1 ? '' : 's'}`;
const signed = (value, format) => (value > 0     ? '+' :
                                       value < 0 ? '−' :
                                                   '') +
    format(Math.abs(value));
const formatShare = (part, whole) => `${(whole ? 100 * part / whole : 0).toFixed(1)}%`;

const BYTE_SCALE = {
    base: 1024,
    units: ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB']
};
const DURATION_SCALE = {
    base: 1000,
    units: ['ns', 'µs', 'ms', 's']
};
const TIME_SCALES = {
    B: BYTE_SCALE,
    i: {base: 1000, units: ['i', 'ki', 'Mi', 'Gi', 'Ti', 'Pi']},
    ms: {base: 1000, units: ['ms', 's']},
};

/** The divisor and the unit that suit `value`. */
function unitFor(value, {base, units}) {
    let power = 0;
    while (power < units.length - 1 && Math.abs(value) >= 999.5 * base ** power) power++;
    return [base ** power, units[power]];
}

function formatScaled(value, scale) {
    const [divisor, unit] = unitFor(value, scale);
    const scaled = value / divisor;
    const isWhole = divisor === 1 && Number.isInteger(value);
    return `${
        scaled.toFixed(
            isWhole                      ? 0 :
                Math.abs(scaled) < 9.995 ? 2 :
                Math.abs(scaled) < 99.95 ? 1 :
                                           0)} ${unit}`;
}

const formatBytes = (bytes) =>
    bytes < 10000 ? `${formatCount(Math.round(bytes))} B` : formatScaled(bytes, BYTE_SCALE);
const timeScale = () => TIME_SCALES[state.run.unit] ?? {base: 1000, units: [state.run.unit]};
const formatTime = (time) =>
    state.run.unit === 'B' ? formatBytes(time) : formatScaled(time, timeScale());

/** About `count` round values from `low` to `high`, as [value, text]. */
function axisTicks(low, high, count, scale) {
    const [divisor, unit] = unitFor(high, scale);
    const rough = (high - low) / divisor / count;
    const magnitude = 10 ** Math.floor(Math.log10(rough));
    const step = magnitude * [1, 2, 5, 10].find((factor) => factor * magnitude >= rough);
    const decimals = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
    const ticks = [];
    for (let n = Math.ceil(low / divisor / step); n * step * divisor <= high; n++)
        ticks.push([n * step * divisor, n ? `${(n * step).toFixed(decimals)} ${unit}` : '0']);
    return ticks;
}
