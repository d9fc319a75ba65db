import java.util.Map;

public class LadderAdapter extends LadderContract {
    private final String side = Environment.text("SIDE", "left");
    private int height;

    public void setup(Map<String, Object> initial) {}
    public LookResult look() { return new LookResult(side); }

    public void climb(String chosen) {
        if (!chosen.equals(side)) throw new IllegalStateException("The ladder is on the other side.");
        if (height + 1 != Environment.number("WRONG_AT", 0)) height++;
    }

    public int readHeight() { return height; }
}
