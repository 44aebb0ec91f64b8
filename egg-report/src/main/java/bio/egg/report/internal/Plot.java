package bio.egg.report.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One panel of an SVG picture: series of points on two linear axes. */
record Plot(String title, String xLabel, String yLabel, List<Series> series) {
  static final int SIZE = 360;

  private static final int MARGIN = 56;
  private static final int AREA = SIZE - MARGIN - 24;
  private static final List<String> COLOURS = List.of("#999999", "#0072b2", "#d55e00");

  record Point(double x, double y) {}

  /** Points, as a line or as dots. */
  record Series(String name, boolean line, List<Point> points) {}

  /** A range that starts and ends at a tick, with steps of 1, 2 or 5 times a power of ten. */
  private record Axis(double low, double high, double step) {
    static Axis over(DoubleSummaryStatistics values) {
      double span = values.getMax() > values.getMin() ? values.getMax() - values.getMin() : 1;
      double power = Math.pow(10, Math.floor(Math.log10(span / 5)));
      double step =
          power * (span / power <= 6 ? 1 : span / power <= 12 ? 2 : span / power <= 30 ? 5 : 10);
      double low = step * Math.floor(values.getMin() / step);
      return new Axis(low, Math.max(low + step, step * Math.ceil(values.getMax() / step)), step);
    }

    double pixels(double value) {
      return AREA * (value - low) / (high - low);
    }

    double[] ticks() {
      return IntStream.rangeClosed(0, (int) Math.round((high - low) / step))
          .mapToDouble(i -> low + i * step)
          .toArray();
    }

    String label(double tick) {
      return BigDecimal.valueOf(tick)
          .setScale(Math.max(0, (int) -Math.floor(Math.log10(step) + 1e-9)), RoundingMode.HALF_EVEN)
          .toPlainString();
    }
  }

  /** Draws it with its top left corner here. It must have a point. */
  String svg(int left, int top) {
    Axis x = axis(Point::x);
    Axis y = axis(Point::y);
    StringBuilder svg =
        new StringBuilder(
            format("<g transform='translate(%d %d)'>\n", left + MARGIN, top + 30 + AREA));
    svg.append(text(AREA / 2.0, -AREA - 10, "font-weight='bold'", title))
        .append(text(AREA / 2.0, 32, "", xLabel));
    svg.append(text(AREA / 2.0, -44, "transform='rotate(-90)'", yLabel));
    for (double tick : x.ticks()) {
      svg.append(format("<path d='M%.1f 0v-%d' stroke='#e2e6ec'/>", x.pixels(tick), AREA))
          .append(text(x.pixels(tick), 15, "", x.label(tick)));
    }
    for (double tick : y.ticks()) {
      svg.append(format("<path d='M0 %.1fh%d' stroke='#e2e6ec'/>", -y.pixels(tick), AREA))
          .append(text(-5, 4 - y.pixels(tick), "text-anchor='end'", y.label(tick)));
    }
    for (int i = 0; i < series.size(); i++) {
      Series each = series.get(i);
      String colour = COLOURS.get(COLOURS.size() - series.size() + i);
      // Rounding to pixels bounds the size of a picture of a million models.
      List<String> places =
          each.points().stream()
              .map(
                  point -> Math.round(x.pixels(point.x())) + " " + Math.round(-y.pixels(point.y())))
              .distinct()
              .toList();
      if (!places.isEmpty()) {
        String path = "M" + String.join(each.line() ? "L" : "h0M", places) + "h0";
        svg.append(
            format(
                "<path d='%s' fill='none' stroke='%s' stroke-width='%d' stroke-linecap='round'/>\n",
                path, colour, each.line() ? 2 : 3));
        svg.append(
            text(AREA * (i + 0.5) / series.size(), 47, "fill='" + colour + "'", each.name()));
      }
    }
    return svg.append("</g>\n").toString();
  }

  private Axis axis(ToDoubleFunction<Point> coordinate) {
    return Axis.over(
        series.stream()
            .flatMap(each -> each.points().stream())
            .mapToDouble(coordinate)
            .summaryStatistics());
  }

  private static String text(double x, double y, String attributes, String text) {
    String escaped =
        text.replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replaceAll("\\p{Cntrl}", " ");
    return format("<text x='%.1f' y='%.1f' %s>%s</text>\n", x, y, attributes, escaped);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
