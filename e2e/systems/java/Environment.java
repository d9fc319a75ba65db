/** What makes a system correct or faulty. */
class Environment {
    static String text(String name, String usual) {
        return System.getenv().getOrDefault(name, usual);
    }

    static double number(String name, double usual) {
        return Double.parseDouble(text(name, String.valueOf(usual)));
    }

    static boolean hasFault(String fault) {
        return fault.equals(System.getenv("FAULT"));
    }
}
