kernel void classify(global int* data, int count) {
  int score = 0;
  for (int i = 0; i < count; i++) {
    switch (data[i]) {
      case 0: continue;
      case 1: score++;
      case 2: score *= 2; break;
      default: goto done;
    }
  }
  score = -score;
done:
  data[0] = score;
}
