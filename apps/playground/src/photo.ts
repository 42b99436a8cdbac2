/** The pixels of the `photo` parameter: a drawn landscape, or a file of the user's. */

const SIDE = 512;
const MAX_SIDE = 1024;

/** The canvas is kept off the GPU, which an endless kernel may be holding. */
function drawSquare(side: number, draw: (canvas: OffscreenCanvasRenderingContext2D) => void): ImageData {
  const canvas = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  if (!canvas) throw new Error('This browser has no 2D canvas.');
  draw(canvas);
  return canvas.getImageData(0, 0, side, side);
}

export function drawLandscape(): ImageData {
  return drawSquare(SIDE, (canvas) => {
    const sky = canvas.createLinearGradient(0, 0, 0, 0.6 * SIDE);
    for (const [i, color] of ['#27408b', '#d9628a', '#ffc46b'].entries()) sky.addColorStop(i / 2, color);
    canvas.fillStyle = sky;
    canvas.fillRect(0, 0, SIDE, SIDE);

    canvas.fillStyle = '#fff4d0';
    canvas.arc(0.58 * SIDE, 0.42 * SIDE, 0.09 * SIDE, 0, 2 * Math.PI);
    canvas.fill();

    for (const [ridge, color] of ['#a8608c', '#6d4a86', '#3b4a78', '#1d3350'].entries()) {
      canvas.beginPath();
      canvas.moveTo(0, SIDE);
      for (let x = 0; x <= SIDE; x += 4) {
        const slopes = 26 * Math.sin(x / 61 + 2 * ridge) + 9 * Math.sin(x / 19 + ridge) + 3 * Math.sin(x / 5);
        canvas.lineTo(x, (0.52 + 0.12 * ridge) * SIDE + slopes);
      }
      canvas.lineTo(SIDE, SIDE);
      canvas.fillStyle = color;
      canvas.fill();
    }
  });
}

/** The square in the middle of an image file, as the picture is square too. */
export async function readPhoto(file: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(file);
  const { width, height } = bitmap;
  const crop = Math.min(width, height);
  const side = Math.min(crop, MAX_SIDE);
  const photo = drawSquare(side, (canvas) => {
    canvas.imageSmoothingQuality = 'high';
    canvas.drawImage(bitmap, (width - crop) / 2, (height - crop) / 2, crop, crop, 0, 0, side, side);
  });
  bitmap.close();
  return photo;
}
