// Small functions, as in core/. OpenGL promises little about the accuracy of sin, cos and atan, and
// its log2 is poor near 1, where a high exponent multiplies the error. So these have their own.

const float PI = 3.14159265, ALMOST_ONE = 0.99999994;

// About how many turns of loops this invocation has made. A shader that could run long stops by it.
int effort = 0;

float square(float x)
{
    return x * x;
}

float safe_sqrt(float x)
{
    return sqrt(max(x, 0));
}

// a / b, or 0 unless b is positive.
float ratio(float a, float b)
{
    return b > 0 ? a / b : 0;
}

float largest(vec3 a)
{
    return max(max(a.x, a.y), a.z);
}

float mean(vec3 a)
{
    return (a.x + a.y + a.z) * (1.0 / 3);
}

// `normal`, or its opposite, whichever is on the side of `direction`.
vec3 facing(vec3 normal, vec3 direction)
{
    return dot(normal, direction) < 0 ? -normal : normal;
}

// 0 unless the base is positive.
float power(float base, float exponent)
{
    int whole = (floatBitsToInt(base) - 0x3f3504f3) >> 23;
    float m = intBitsToFloat(floatBitsToInt(base) - (whole << 23));
    float s = (m - 1) / (m + 1), s2 = s * s;
    float series = 1 + s2 * (1.0 / 3 + s2 * (1.0 / 5 + s2 * (1.0 / 7 + s2 * (1.0 / 9))));
    float bits = exponent * (float(whole) + 2.8853900818 * s * series);
    return base > 1e-37 && bits >= -100 ? exp2(bits) : 0;
}

// The cosine and sine of 2 pi turns.
vec2 turn(float turns)
{
    int quadrant = int(floor(4 * turns + 0.5));
    float x = (turns - 0.25 * float(quadrant)) * (2 * PI), x2 = x * x;
    float s = x * (1 - x2 * (1.0 / 6 - x2 * (1.0 / 120 - x2 * (1.0 / 5040 - x2 * (1.0 / 362880)))));
    float c = 1 - x2 * (1.0 / 2 - x2 * (1.0 / 24 - x2 * (1.0 / 720 - x2 * (1.0 / 40320))));
    vec2 turned = (quadrant & 1) != 0 ? vec2(-s, c) : vec2(c, s);
    return (quadrant & 2) != 0 ? -turned : turned;
}

vec3 polar(float cosine, float turns)
{
    return vec3(safe_sqrt((1 - cosine) * (1 + cosine)) * turn(turns), cosine);
}

// Of the point (x, y), in radians from -pi to pi.
float angle_of(float y, float x)
{
    float small = min(abs(x), abs(y)), large = max(abs(x), abs(y));
    bool is_past_eighth = small > 0.41421356 * large;
    float t = is_past_eighth ? ratio(small - large, small + large) : ratio(small, large);
    float t2 = t * t, tail = 1.0 / 9 - t2 * (1.0 / 11 - t2 * (1.0 / 13 - t2 * (1.0 / 15)));
    float angle = t * (1 - t2 * (1.0 / 3 - t2 * (1.0 / 5 - t2 * (1.0 / 7 - t2 * tail))));
    angle += is_past_eighth ? PI / 4 : 0;
    angle = abs(y) > abs(x) ? PI / 2 - angle : angle;
    angle = x < 0 ? PI - angle : angle;
    return y < 0 ? -angle : angle;
}

// From 0 at the cone's first cosine to 1 at its second; by a fourth power if its z is 1.
float spot_falloff(float cosine, vec3 cone)
{
    float inside = clamp((cosine - cone.x) / max(cone.y - cone.x, 1e-30), 0, 1);
    return inside * inside * (cone.z > 0 ? inside * inside : 3 - 2 * inside);
}

// Its columns are orthonormal, and the last is z (Duff et al. 2017).
mat3 basis_around(vec3 z)
{
    float s = floatBitsToInt(z.z) < 0 ? -1 : 1, a = -1 / (s + z.z), b = z.x * z.y * a;
    return mat3(1 + s * z.x * z.x * a, s * b, -s * z.x, b, s + z.y * z.y * a, -z.y, z);
}

// MurmurHash3's finaliser, as in core/random.h.
uint hash(uint bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}
