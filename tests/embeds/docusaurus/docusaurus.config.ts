export default {
  title: "Docs",
  url: "http://localhost",
  baseUrl: "/some/path/",
  trailingSlash: true,
  scripts: [{ src: "/some/path/mutalab/embed.js", defer: true }],
  plugins: ["@docusaurus/plugin-content-pages"],
  themes: ["@docusaurus/theme-classic"],
};
