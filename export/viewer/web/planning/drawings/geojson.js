// Drawings as GeoJSON, with the properties that --overlay and most other programs style by.
import { arrowHead, colours, isValid, limits, tidied } from "./drawing.js";
import { fillOpacity, strokePixels } from "./drawing_layer.js";
import { distanceBetween, lengthAlong } from "../../geometry.js";
import { asColour } from "../../overlays/colours.js";

/** @import { Drawing, DrawingType } from "./drawing.js" */
/** @import { WorldPoint } from "../../world.js" */

const mostNesting = 8;

/**
 * An arrow's head is a second line, so that any program shows it.
 * @param {Drawing} drawing
 * @returns {GeoJSON.Geometry}
 */
function geometryOf({ type, points }) {
  const positions = (/** @type {WorldPoint[]} */ line) =>
    line.map(({ x, z }) => [x, z].map((n) => Number(n.toFixed(2))));
  if (type === "pin" || type === "circle") return { type: "Point", coordinates: positions(points)[0] };
  if (type === "line") return { type: "LineString", coordinates: positions(points) };
  if (type === "area") return { type: "Polygon", coordinates: [positions([...points, points[0]])] };
  const head = arrowHead(points, lengthAlong(points) / 12);
  return { type: "MultiLineString", coordinates: [points, head].map(positions) };
}

/**
 * @param {Drawing[]} drawings
 * @returns {string} With a line for each.
 */
export function toGeoJson(drawings) {
  const features = drawings.map((drawing) => {
    const { type, colour, name, radius } = drawing;
    const properties = {
      kind: type,
      ...(name && { name }),
      ...(type === "pin" ? { "marker-color": colour } : { stroke: colour, "stroke-width": strokePixels }),
      ...((type === "area" || type === "circle") && { fill: colour, "fill-opacity": fillOpacity[type] }),
      ...(type === "circle" && { radius }),
    };
    return JSON.stringify({ type: "Feature", properties, geometry: geometryOf(drawing) });
  });
  return `{"type": "FeatureCollection", "features": [\n${features.join(",\n")}\n]}\n`;
}

/**
 * @param {unknown[]} candidates
 * @returns {string} The first that is an opaque colour in CSS, as "#rrggbb".
 */
function colourAmong(candidates) {
  return candidates.map(asColour).find((colour) => colour?.startsWith("#")) ?? colours.red;
}

/** @type {(value: unknown) => any[]} */
const listIn = (value) => (Array.isArray(value) ? value : [undefined]);

/** Collects the drawings of a document, and counts what it cannot take as it is. */
export class GeoJsonReading {
  /** @type {Drawing[]} */
  drawings = [];
  /** Shapes that are damaged or beyond the limits. */
  leftOut = 0;
  /** Areas that lost their holes, and names that were cut. */
  simplified = 0;

  /** @param {any} document Parsed JSON. */
  constructor(document) {
    this.#read(document, {}, 0);
  }

  /**
   * @param {any} object
   * @param {Record<string, unknown>} properties
   * @param {number} depth
   */
  #read(object, properties, depth) {
    const { type, coordinates } = object ?? {};
    const members = {
      FeatureCollection: object?.features,
      GeometryCollection: object?.geometries,
      Feature: [object?.geometry],
    };
    if (typeof type !== "string" || depth > mostNesting) {
      this.leftOut++;
    } else if (Object.hasOwn(members, type)) {
      const own = type === "Feature" ? (object.properties ?? {}) : properties;
      for (const member of listIn(Reflect.get(members, type))) this.#read(member, own, depth + 1);
    } else if (
      type === "MultiLineString" &&
      properties.kind === "arrow" &&
      listIn(coordinates).length === 2
    ) {
      this.#add("LineString", coordinates[0], properties);
    } else {
      for (const part of type.startsWith("Multi") ? listIn(coordinates) : [coordinates])
        this.#add(type.replace("Multi", ""), part, properties);
    }
  }

  /**
   * @param {string} geometry
   * @param {unknown} coordinates
   * @param {Record<string, unknown>} properties
   */
  #add(geometry, coordinates, properties) {
    // One more than the limit shows that there are too many.
    if (this.drawings.length > limits.drawings) return;
    const radius = typeof properties.radius === "object" ? NaN : Number(properties.radius);
    /** @type {Map<string, [DrawingType, unknown[]]>} */
    const readings = new Map([
      ["Point", [radius > 0 ? "circle" : "pin", [coordinates]]],
      ["LineString", [properties.kind === "arrow" ? "arrow" : "line", listIn(coordinates)]],
      ["Polygon", ["area", listIn(listIn(coordinates)[0])]],
    ]);
    const [type, positions] = readings.get(geometry) ?? ["pin", []];
    const points = positions.map((position) => {
      const [x, z] = listIn(position).map((number) => (typeof number === "number" ? number : NaN));
      return { x, z };
    });
    if (type === "area" && points.length > 1 && distanceBetween(points[0], points[points.length - 1]) === 0)
      points.pop();

    const name = String(
      [properties.name, properties.title].find((one) => ["string", "number"].includes(typeof one)) ?? "",
    );
    const { stroke, fill, "marker-color": marker } = properties;
    const drawing = { type, name, points, radius, colour: "" };
    if (!isValid(drawing)) return void this.leftOut++;
    this.drawings.push(
      tidied({
        ...drawing,
        colour: colourAmong(type === "pin" ? [marker, stroke, fill] : [stroke, fill, marker]),
      }),
    );
    if ([...name].length > limits.nameLetters || (type === "area" && listIn(coordinates).length > 1))
      this.simplified++;
  }
}
