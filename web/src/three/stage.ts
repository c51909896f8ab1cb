// The one canvas, camera and set of lights. A frame is drawn only when something has changed.
import {
  type Box3,
  CanvasTexture,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  Raycaster,
  Scene,
  Spherical,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
  BufferGeometry,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Cell } from "../core/cells";

/** Content is scaled to a ball of radius 1, which this view holds with a little room. */
const FIELD_OF_VIEW = 26;
const HOME = new Spherical(4.9, 1.08, 0.58);
const LEAN = { up: 0.46, round: 0.44 };

/** Where a cell is in the scene, whose y is up. This is a rotation, so pieces keep their handedness. */
export const inScene = ([x, y, z]: Cell) => new Vector3(x, z, -y);

/** The lean that suits a shape: all of it for a board one cell thick, else none. */
export function leanFor(bounds: Box3): number {
  const { x, y, z } = bounds.getSize(new Vector3());
  return y < 1.5 && x * z > 4 ? 1 : 0;
}

export function paintedTexture(size: number, paint: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    paint(pen);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

function softShadow() {
  const map = paintedTexture(128, (pen) => {
    const fade = pen.createRadialGradient(64, 64, 0, 64, 64, 64);
    for (const [at, alpha] of [
      [0, 0.42],
      [0.4, 0.3],
      [0.7, 0.08],
      [1, 0],
    ] as const)
      fade.addColorStop(at, `rgb(10 10 30 / ${alpha})`);
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 128, 128);
  });
  const material = new MeshBasicMaterial({ map, transparent: true, depthWrite: false });
  return Object.assign(new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), material), { renderOrder: -1 });
}

/** Frees what the graphics card holds for `object`. Anything still in use is sent again when next drawn. */
function release(object: Object3D): void {
  object.traverse((part) => {
    if (part instanceof InstancedMesh) part.dispose();
    if ("geometry" in part && part.geometry instanceof BufferGeometry) part.geometry.dispose();
    if ("material" in part && part.material instanceof Material) retired.add(part.material);
  });
}

/** Materials to free after the next frame: by then their successors hold the shaders, which are slow to compile. */
const retired = new Set<Material>();

export class Stage {
  readonly #renderer = new WebGLRenderer({ antialias: true, alpha: true });
  readonly canvas = this.#renderer.domElement;
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.5, 20);
  readonly controls = new OrbitControls(this.#camera, this.canvas);
  readonly #scene = new Scene();
  readonly #fitted = new Group();
  readonly #table = new Group().add(this.#fitted);
  readonly #shadow = softShadow();
  #content: Object3D = new Group();
  #pending = false;

  constructor() {
    // The key light rides with the camera, so that the three faces in view always differ in brightness.
    const key = new DirectionalLight(0xffffff, 1.45);
    key.position.set(-2.2, 3.5, 0);
    this.#camera.add(key);
    this.#fitted.add(this.#shadow);
    this.#scene.add(this.#camera, this.#table, new HemisphereLight(0xffffff, 0xd8d8e4, 1.95));
    Object.assign(this.controls, { enablePan: false, minDistance: 2, maxDistance: 10 });
    this.controls.addEventListener("change", () => this.redraw());
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    this.home();
  }

  /** Replaces what is shown. */
  show(content: Object3D): void {
    release(this.#content.removeFromParent());
    this.#fitted.add((this.#content = content));
    this.redraw();
  }

  /**
   * Centres `bounds` and makes it fill the view, or `fill` times that. As `lean` goes from 0 to 1 the table tips
   * towards the camera, which shows flat things better, and the shadow under `standing` fades.
   */
  frame(bounds: Box3, fill = 1, lean = 0, standing = bounds): void {
    const size = bounds.getSize(new Vector3());
    const scale = (2 * fill) / Math.max(2, size.length());
    this.#fitted.scale.setScalar(scale);
    bounds.getCenter(this.#fitted.position).multiplyScalar(-scale);
    this.#table.rotation.set(lean * LEAN.up, lean * LEAN.round, 0, "YXZ");
    standing.getCenter(this.#shadow.position).setY(standing.min.y - 0.1 / scale);
    this.#shadow.material.opacity = Math.max(0, 1 - 2 * lean);
    standing.getSize(this.#shadow.scale).multiplyScalar(1.75).setY(1);
    this.redraw();
  }

  redraw(): void {
    if (this.#pending) return;
    this.#pending = true;
    requestAnimationFrame(() => {
      this.#pending = false;
      this.#renderer.render(this.#scene, this.#camera);
      for (const material of retired) material.dispose();
      retired.clear();
    });
  }

  home(): void {
    this.#camera.position.setFromSpherical(HOME);
    this.controls.update();
  }

  /** Moves the camera round and up by angles in radians, and scales its distance. */
  orbit(round: number, up: number, distance = 1): void {
    const { radius, phi, theta } = new Spherical().setFromVector3(this.#camera.position);
    this.#camera.position.setFromSpherical(new Spherical(radius * distance, phi - up, theta + round).makeSafe());
    this.controls.update();
  }

  /** The ray under the pointer, in the content's own coordinates. */
  rayAt({ clientX, clientY }: PointerEvent) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    this.#scene.updateMatrixWorld();
    caster.setFromCamera(
      new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2),
      this.#camera,
    );
    return caster.ray.applyMatrix4(this.#fitted.matrixWorld.clone().invert());
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.zoom = Math.min(1, this.#camera.aspect);
    this.#camera.updateProjectionMatrix();
    // Resizing clears the canvas, and waiting a frame would show it blank.
    this.#renderer.render(this.#scene, this.#camera);
  }
}

let shared: Stage | null | undefined;

/** The page's stage, or null in a browser without WebGL. */
export function theStage(): Stage | null {
  if (shared === undefined) {
    try {
      shared = "WebGL2RenderingContext" in window ? new Stage() : null;
    } catch {
      shared = null;
    }
  }
  return shared;
}
