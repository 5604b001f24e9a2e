in float height;

void main() {
    if (height > slice) discard;
}
