import java.util.Map;

public class CarouselAdapter extends CarouselContract {
    private int position, turns;

    public void setup(Map<String, Object> initial) {}

    public void turn() {
        if (++turns != Environment.number("WRONG_AT", 0)) position++;
    }

    public void finish() {}
    public int readPosition() { return position; }
}
