// Drawing on a canvas in CSS pixels and the theme's colours.

class Pen {
    /** Sizes the canvas, which clears it. */
    constructor(canvas, width, height) {
        canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
        canvas.height = Math.round(height * devicePixelRatio);
        this.context = canvas.getContext('2d');
        this.context.scale(devicePixelRatio, devicePixelRatio);
        this.style = getComputedStyle(document.body);
        this.context.font = `11.5px ${this.style.fontFamily}`;
        this.context.textBaseline = 'middle';
    }

    use(colour, alpha = 1) {
        this.context.fillStyle = this.context.strokeStyle = this.style.getPropertyValue(colour);
        this.context.globalAlpha = alpha;
        return this;
    }

    box(x, y, width, height, radius = 0) {
        this.context.beginPath();
        this.context.roundRect(x, y, width, height, radius);
        this.context.fill();
    }

    upright(x, top, bottom) { this.context.fillRect(Math.round(x - 0.5), top, 1, bottom - top); }

    dot(x, y, radius) { this.box(x - radius, y - radius, 2 * radius, 2 * radius, radius); }

    trace(xs, ys) {
        this.context.beginPath();
        xs.forEach((x, i) => this.context.lineTo(x, ys[i]));
    }

    line(xs, ys) {
        this.trace(xs, ys);
        this.context.stroke();
    }

    area(xs, ys, floor) {
        this.trace([xs[0], ...xs, xs.at(-1)], [floor, ...ys, floor]);
        this.context.fill();
    }

    text(text, x, y, align = 'left') {
        this.context.textAlign = align;
        this.context.fillText(text, x, y);
    }

    widthOf(text) { return this.context.measureText(text).width; }

    /** The text, cut to a width with an ellipsis; empty when too little of it would be left. */
    fit(text, width) {
        const letters = [...text.slice(0, 200)];
        const whole = this.widthOf(letters.join(''));
        if (whole <= width && text.length <= 200) return text;
        for (let count = Math.floor(letters.length * Math.min(1, width / whole)); count > 1;
             count--) {
            const cut = `${letters.slice(0, count).join('')}…`;
            if (this.widthOf(cut) <= width) return cut;
        }
        return '';
    }

    /** Runs `draw` with everything outside these columns protected. */
    between(left, right, draw) {
        this.context.save();
        this.context.beginPath();
        this.context.rect(left, 0, right - left, this.context.canvas.height / devicePixelRatio);
        this.context.clip();
        draw();
        this.context.restore();
    }
}
