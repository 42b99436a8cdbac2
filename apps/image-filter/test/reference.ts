/** The filters by their definitions, in doubles, with no tiles, blocks or separate passes. */

function mapPixels({ width, height, pixels }, compute) {
  const white = 256 ** pixels.BYTES_PER_ELEMENT - 1;
  const clamp = (value: number, size: number) => Math.min(Math.max(value, 0), size - 1);
  const colourAt = (x: number, y: number) => {
    const at = 4 * (clamp(y, height) * width + clamp(x, width));
    return Array.from(pixels.subarray(at, at + 4), (value) => value / white);
  };
  const result = pixels.slice();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const colour = compute((dx: number, dy: number) => colourAt(x + dx, y + dy));
      result.set(
        colour.map((value: number) => Math.round(Math.min(value, 1) * white)),
        4 * (y * width + x),
      );
    }
  }
  return result;
}

export function blur(image, radius: number) {
  return mapPixels(image, (near) => {
    const sum = [0, 0, 0];
    let [cover, total] = [0, 0];
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx++) {
        const weight = Math.exp(-(dx ** 2 + dy ** 2) / (2 * (radius / 2.5) ** 2));
        const colour = near(dx, dy);
        for (const channel of [0, 1, 2]) sum[channel] += weight * colour[3] * colour[channel];
        cover += weight * colour[3];
        total += weight;
      }
    }
    return [...sum.map((value) => (cover > 0 ? value / cover : 0)), cover / total];
  });
}

export function edges(image) {
  return mapPixels(image, (near) => {
    const at = (dx: number, dy: number) => {
      const [red, green, blue, alpha] = near(dx, dy);
      return alpha * (0.2126 * red + 0.7152 * green + 0.0722 * blue);
    };
    const across = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
    const down = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
    const strength = Math.hypot(across, down) / 4;
    return [strength, strength, strength, 1];
  });
}
