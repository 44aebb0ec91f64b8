<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>egg-report</artifactId>
  <description>The HTML report, and plots.</description>

  <properties>
    <egg.module>bio.egg.report</egg.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-train</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-assess</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
