package bio.egg.structure.internal.surface;

import java.util.Arrays;

/** A growing list of surface dots, with their outward unit normals. */
final class Dots {
  float[] xyz = new float[3 * 4096];
  float[] normals = new float[3 * 4096];
  int count;

  void add(float x, float y, float z, float normalX, float normalY, float normalZ) {
    int at = 3 * count++;
    if (at == xyz.length) {
      xyz = Arrays.copyOf(xyz, 2 * at);
      normals = Arrays.copyOf(normals, 2 * at);
    }
    xyz[at] = x;
    xyz[at + 1] = y;
    xyz[at + 2] = z;
    normals[at] = normalX;
    normals[at + 1] = normalY;
    normals[at + 2] = normalZ;
  }

  void add(Dots other, int dot) {
    int at = 3 * dot;
    add(
        other.xyz[at],
        other.xyz[at + 1],
        other.xyz[at + 2],
        other.normals[at],
        other.normals[at + 1],
        other.normals[at + 2]);
  }

  float[] coordinates() {
    return Arrays.copyOf(xyz, 3 * count);
  }
}
