/** The three.js scene: the tank as a glossy surface, which the ink colours and raises. */
import { normalize, positionLocal, texture, transformNormalToView, uv, vec2, vec3 } from 'three/tsl';
import * as THREE from 'three/webgpu';
import { ASPECT } from './simulation.js';

/** How high the thickest ink stands, in a tank that is 1 from front to back. */
const RELIEF = 0.012;

export interface View {
  render(): void;
  /** The place in the tank, from 0 to 1, that lies under a pointer. */
  placeUnder(event: PointerEvent): [number, number] | undefined;
}

/** `ink` is the simulation's own texture, which three.js samples where it lies. */
function createSurface(ink: GPUTexture): THREE.Mesh {
  const map = new THREE.ExternalTexture(ink);
  map.minFilter = THREE.LinearFilter;
  map.generateMipmaps = false;
  const inkAt = (x: number, y: number) => texture(map, uv().add(vec2(x / ink.width, y / ink.height)));
  const slope = vec2(inkAt(1, 0).a.sub(inkAt(-1, 0).a), inkAt(0, 1).a.sub(inkAt(0, -1).a)).mul(
    (RELIEF * ink.height) / 2,
  );

  const material = new THREE.MeshStandardNodeMaterial({ roughness: 0.3 });
  material.colorNode = inkAt(0, 0)
    .rgb.mul(0.6)
    .add(vec3(0.002, 0.003, 0.008));
  material.emissiveNode = inkAt(0, 0).rgb.mul(0.55);
  material.positionNode = positionLocal.add(vec3(0, 0, inkAt(0, 0).a.mul(RELIEF)));
  material.normalNode = transformNormalToView(normalize(vec3(slope.negate(), 1)));
  return new THREE.Mesh(new THREE.PlaneGeometry(ASPECT, 1, ink.width / 8, ink.height / 8), material);
}

export async function createView(canvas: HTMLCanvasElement, device: GPUDevice, ink: GPUTexture): Promise<View> {
  const renderer = await new THREE.WebGPURenderer({ canvas, device }).init();
  renderer.toneMapping = THREE.NeutralToneMapping;
  const light = new THREE.DirectionalLight('white', 3);
  light.position.set(-1.2, 1.6, 1);
  const scene = new THREE.Scene().add(createSurface(ink), light);
  scene.background = new THREE.Color('black');
  const camera = new THREE.PerspectiveCamera(30, 1, 0.1, 10);
  camera.position.set(0, -0.55, 1.45);
  camera.lookAt(0, -0.04, 0);

  const raycaster = new THREE.Raycaster();
  const floor = new THREE.Plane(new THREE.Vector3(0, 0, 1));
  const size = new THREE.Vector2();

  return {
    render() {
      const { clientWidth: width, clientHeight: height } = canvas;
      renderer.getSize(size);
      if (size.width !== width || size.height !== height) {
        renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
        camera.aspect = width / height;
        // A window that is wider than the tank sees less of its depth, so that the tank always fills it.
        camera.zoom = Math.max(1, camera.aspect / ASPECT);
        camera.updateProjectionMatrix();
      }
      renderer.render(scene, camera);
    },
    placeUnder({ offsetX, offsetY }) {
      const onScreen = new THREE.Vector2(
        (2 * offsetX) / canvas.clientWidth - 1,
        1 - (2 * offsetY) / canvas.clientHeight,
      );
      raycaster.setFromCamera(onScreen, camera);
      const point = raycaster.ray.intersectPlane(floor, new THREE.Vector3());
      return point ? [point.x / ASPECT + 0.5, point.y + 0.5] : undefined;
    },
  };
}
