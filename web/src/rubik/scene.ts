// The 3D cube.
import { effect } from "@preact/signals";
import { Box3, Group, InstancedMesh, Matrix4, Mesh, MeshPhongMaterial, Shape, ShapeGeometry, Vector3 } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { box } from "../core/cells";
import { labelsShown } from "../core/preferences";
import { paintedTexture, type Stage } from "../three/stage";
import { angleOf, FRAMES, isTurned, paintOf, placesOf } from "./cube";
import { listenForDrags } from "./drag";
import { frame, marked } from "./frame";
import { watched } from "./lesson";
import { size as chosenSize } from "./state";

const STICKER_MARGIN = 0.085;
const STICKER_RADIUS = 0.12;
const materials = new Map<string, MeshPhongMaterial>();

function materialOf(sticker: string, lettered: boolean, faulty: boolean, ringed: boolean): MeshPhongMaterial {
  const key = [sticker, lettered, faulty, ringed].join();
  let material = materials.get(key);
  if (!material) {
    const { fill, ink, letter } = paintOf(sticker);
    const map = paintedTexture(128, (pen) => {
      pen.fillStyle = fill;
      pen.fillRect(0, 0, 128, 128);
      pen.fillStyle = pen.strokeStyle = ink;
      if (faulty) {
        pen.lineWidth = 9;
        pen.setLineDash([16, 9]);
        pen.strokeRect(22, 22, 84, 84);
      }
      if (ringed) {
        pen.lineWidth = 8;
        pen.arc(64, 64, 37, 0, 2 * Math.PI);
        pen.stroke();
      }
      pen.globalAlpha = faulty ? 1 : 0.62;
      pen.font = "650 40px Inter, sans-serif";
      pen.fillText((lettered ? letter : "") + (faulty ? "!" : ""), 64, 66);
    });
    // Half of a sticker's light is its own, so that orange in the shade does not pass for red.
    material = new MeshPhongMaterial({
      map,
      color: "#b8b8b8",
      emissiveMap: map,
      emissive: "#b0b0b0",
    });
    materials.set(key, material);
  }
  return material;
}

/** A rounded square within the unit square, so that its coordinates are also those of its texture. */
function stickerGeometry(): ShapeGeometry {
  const [low, high] = [STICKER_MARGIN + STICKER_RADIUS, 1 - STICKER_MARGIN - STICKER_RADIUS];
  const shape = new Shape();
  (
    [
      [high, high],
      [low, high],
      [low, low],
      [high, low],
    ] as const
  ).forEach(([x, y], quarter) =>
    shape.absarc(x, y, STICKER_RADIUS, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2),
  );
  return new ShapeGeometry(shape, 4).translate(-0.5, -0.5, 0.002);
}

export function cubeScene(stage: Stage): () => void {
  const size = chosenSize.value;
  const centres = box([size, size, size]).map((cell) => new Vector3(...cell).subScalar((size - 1) / 2));
  const plastic = new MeshPhongMaterial({ color: "#17181f" });
  const cubies = new InstancedMesh(
    new RoundedBoxGeometry(0.99, 0.99, 0.99, size > 4 ? 1 : 2, 0.055),
    plastic,
    centres.length,
  );
  const geometry = stickerGeometry();
  const stickers = placesOf(size).map(({ face, point }) => {
    const { right, up, normal } = FRAMES[face];
    const mesh = Object.assign(new Mesh(geometry), { matrixAutoUpdate: false });
    return { mesh, point, rest: new Matrix4().makeBasis(right, up, normal).setPosition(point) };
  });
  stage.show(new Group().add(cubies, ...stickers.map(({ mesh }) => mesh)));
  stage.frame(new Box3().setFromCenterAndSize(new Vector3(), new Vector3().setScalar(size)), 0.9);

  const stopDrawing = effect(() => {
    const { stickers: state, turning } = frame.value;
    const rotation = new Matrix4();
    if (turning) rotation.makeRotationAxis(FRAMES[turning.turn.face].normal, angleOf(turning.turn) * turning.part);
    const posed = (rest: Matrix4, point: Vector3) =>
      turning && isTurned(point, turning.turn, size) ? rest.clone().premultiply(rotation) : rest;
    centres.forEach((centre, index) => cubies.setMatrixAt(index, posed(new Matrix4().setPosition(centre), centre)));
    cubies.instanceMatrix.needsUpdate = true;
    stickers.forEach(({ mesh, point, rest }, index) => {
      mesh.matrix.copy(posed(rest, point));
      mesh.matrixWorldNeedsUpdate = true;
      mesh.material = materialOf(
        state.charAt(index),
        labelsShown.value,
        marked.value.has(index),
        watched.value.has(index),
      );
    });
    stage.redraw();
  });
  const stopListening = listenForDrags(stage, size);
  return () => {
    stopDrawing();
    stopListening();
  };
}
